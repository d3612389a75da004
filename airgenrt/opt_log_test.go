package airgenrt

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"
)

type password string

func (password) LogValue() slog.Value { return slog.StringValue(redacted) }

func TestOptLogsItsFieldsUnlessItsValueRedacts(t *testing.T) {
	var log bytes.Buffer
	slog.New(slog.NewJSONHandler(&log, nil)).Info("", "plain", Some(7), "secret", Some(password("sesame")))
	if want := `"plain":{"Value":7,"Set":true,"Null":false},"secret":"[redacted]"`; !strings.Contains(log.String(), want) {
		t.Errorf("got %s, want %s", &log, want)
	}
}
