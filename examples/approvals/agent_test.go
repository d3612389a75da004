package approvals

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/airgen/airgen/examples/ops"
	"github.com/airgen/airgen/examples/tools"
)

// scriptedModel calls restart_unit at the start of a conversation, and afterwards repeats what it is told.
func scriptedModel(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Input    json.RawMessage
		Previous string `json:"previous_response_id"`
	}
	_ = json.NewDecoder(r.Body).Decode(&request)
	output := `{"type":"function_call","call_id":"c1","name":"restart_unit","arguments":"{\"unit\":\"app.service\",\"dry_run\":false}"}`
	if request.Previous != "" {
		output = fmt.Sprintf(`{"type":"message","content":[{"type":"output_text","text":%q}]}`, request.Input)
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"id":"r1","status":"completed","output":[%s]}`, output)
}

type world struct {
	ops.Handler
	restarts  atomic.Int32
	file, url string
}

func (w *world) RestartUnit(ctx context.Context, args tools.RestartUnitArgs) (any, error) {
	w.restarts.Add(1)
	return w.Handler.RestartUnit(ctx, args)
}

// start returns an agent that shares only the file with the others.
func (w *world) start(t *testing.T) Agent {
	store, err := Open(t.Context(), w.file)
	must(t, err)
	t.Cleanup(func() { must(t, store.Close()) })
	return Agent{Store: store, Handler: w, Model: "test", Client: openai.NewClient(option.WithBaseURL(w.url), option.WithAPIKey("none"))}
}

// leftWaiting returns a request that an agent made before it stopped.
func leftWaiting(t *testing.T) (*world, Request) {
	model := httptest.NewServer(http.HandlerFunc(scriptedModel))
	t.Cleanup(model.Close)
	w := &world{file: filepath.Join(t.TempDir(), "agent.db"), url: model.URL}
	first := w.start(t)
	said, err := first.Send(t.Context(), "ops", "Restart the app.")
	must(t, err)
	must(t, first.Store.Close())

	waiting, err := w.start(t).Store.Waiting(t.Context())
	must(t, err)
	if !strings.Contains(said, "pending") || len(waiting) != 1 || w.restarts.Load() != 0 {
		t.Fatalf("the model heard %s, with %d waiting and %d run", said, len(waiting), w.restarts.Load())
	}
	return w, waiting[0]
}

func TestAYesAfterARestartRunsOnceHoweverOftenItArrives(t *testing.T) {
	w, request := leftWaiting(t)
	var answers sync.WaitGroup
	var taken atomic.Int32
	for _, agent := range []Agent{w.start(t), w.start(t), w.start(t), w.start(t)} {
		answers.Go(func() {
			said, err := agent.Answer(t.Context(), request.ID, true)
			if err == nil && strings.Contains(said, "call c1 to restart_unit") && strings.Contains(said, "restarted app.service") {
				taken.Add(1)
			} else if !errors.Is(err, ErrNotWaiting) {
				t.Errorf("got %q and %v", said, err)
			}
		})
	}
	answers.Wait()
	if taken.Load() != 1 || w.restarts.Load() != 1 {
		t.Errorf("%d answers counted, and the call ran %d times", taken.Load(), w.restarts.Load())
	}
}

func TestANoIsFinal(t *testing.T) {
	w, request := leftWaiting(t)
	agent := w.start(t)
	said, err := agent.Answer(t.Context(), request.ID, false)
	must(t, err)
	_, err = agent.Answer(t.Context(), request.ID, true)
	if !strings.Contains(said, "declined") || !errors.Is(err, ErrNotWaiting) || w.restarts.Load() != 0 {
		t.Errorf("got %q, then %v, and %d runs", said, err, w.restarts.Load())
	}
}

func TestATicketOfAnEarlierDefinitionDoesNotRun(t *testing.T) {
	w, request := leftWaiting(t)
	agent := w.start(t)
	_, err := agent.Store.db.ExecContext(t.Context(), `UPDATE tickets SET ticket = json_set(ticket, '$.definition', 'earlier')`)
	must(t, err)
	said, err := agent.Answer(t.Context(), request.ID, true)
	must(t, err)
	if !strings.Contains(said, "has changed") || w.restarts.Load() != 0 {
		t.Errorf("got %q and %d runs", said, w.restarts.Load())
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
