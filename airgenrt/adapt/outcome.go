package adapt

import (
	"encoding/base64"
	"fmt"
	"mime"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/airgenrt/guard"
)

// An Outcome is what to tell the model. T is the SDK's own type for that.
type Outcome[T any] struct {
	Own     *T // a copy of the handler's result, when that is a T; Text is then unset
	Text    string
	IsJSON  bool
	IsError bool  // the call was refused, or it failed
	Err     error // why; not for the model

	Attachments []Attachment // those that Settings.Carries
	LeftOut     string       // a sentence about the others, or ""

	isRefusal bool
}

// An Attachment has a MIME type in lower case and without parameters.
type Attachment airgenrt.Attachment

// Base64 returns the data as most providers take it.
func (a Attachment) Base64() string { return base64.StdEncoding.EncodeToString(a.Data) }

// PDF is the MIME type of the one kind of file that most providers read.
const PDF = "application/pdf"

// IsImage reports whether an attachment of that type is an image that every provider with vision reads.
func IsImage(mimeType string) bool {
	return slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, mimeType)
}

// Words returns Text and LeftOut as one text, which is never blank: several providers refuse a blank result, and
// some SDKs drop it.
func (o Outcome[T]) Words() string {
	if o.LeftOut == "" && strings.TrimSpace(o.Text) == "" {
		return quote(o.Text)
	}
	return o.After(o.Text)
}

// After returns text, followed by LeftOut.
func (o Outcome[T]) After(text string) string {
	if text == "" || o.LeftOut == "" {
		return text + o.LeftOut
	}
	return text + "\n\n" + o.LeftOut
}

// success sets only Err for a result that cannot be sent.
func success[T any](s Settings, done guard.Outcome, attached []airgenrt.Attachment) Outcome[T] {
	o, more := resultOf[T](s, done)
	if o.Err != nil || o.IsError {
		return o
	}
	var leftOut []string
	for _, a := range append(attached, more...) {
		if a.MIMEType, _, _ = mime.ParseMediaType(a.MIMEType); !strings.Contains(a.MIMEType, "/") {
			a.MIMEType = "application/octet-stream"
		}
		if len(a.Data) > 0 && s.Carries != nil && !s.TextOnly && s.Carries(a.MIMEType, len(o.Attachments)) {
			o.Attachments = append(o.Attachments, Attachment(a))
		} else {
			leftOut = append(leftOut, fmt.Sprintf("%s, %d bytes", a.MIMEType, len(a.Data)))
		}
	}
	if leftOut != nil {
		o.LeftOut = "[An attachment that cannot be sent to you was left out: " + strings.Join(leftOut, "; ") + ".]"
	}
	return o
}

func resultOf[T any](s Settings, done guard.Outcome) (Outcome[T], []airgenrt.Attachment) {
	result := done.Result
	if done.JSON != nil {
		return Outcome[T]{Text: string(done.JSON), IsJSON: true}, nil
	}
	if s.Unwrap != nil {
		result = s.Unwrap(result)
	}
	if own, ok := result.(*T); ok && own != nil {
		result = *own
	}
	switch result := result.(type) {
	case string:
		return Outcome[T]{Text: result}, nil
	case []byte: // encoding/json would give the model base64
		if utf8.Valid(result) {
			return Outcome[T]{Text: string(result)}, nil
		}
		return Outcome[T]{}, []airgenrt.Attachment{{Data: result}}
	case T:
		return Outcome[T]{Own: &result}, nil
	}
	if outcome, attached := foreignResult[T](result); outcome != nil {
		return *outcome, attached
	}
	text, err := encode(result)
	return Outcome[T]{Text: text, IsJSON: true, Err: err}, nil
}
