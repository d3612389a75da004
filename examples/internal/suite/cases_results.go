package suite

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/sashabaranov/go-openai"

	"github.com/airgen/airgen/examples/tools"
)

const picture, pictureInBase64 = "\x89PNG\r\n\x1a\n!", "iVBORw0KGgoh"

// resultCases are about what the model reads after a handler ran.
var resultCases = []testCase{
	{"results", func(t *trial) {
		for want, result := range map[string]any{"plain text": "plain text", "[1,true]": []any{1, true}, "null": nil, "as bytes": []byte("as bytes")} {
			if got := t.resultOf(result, nil); strings.Trim(got.text, `"`) != want || got.isError || got.structured != "" {
				t.Errorf("%T: got %+v", result, got)
			}
		}
		for _, result := range t.Own {
			t.wantReply(t.resultOf(result, nil), OwnText)
		}
		t.wantReply(t.resultOf(map[string]int64{"id": 9007199254740993}, nil), "9007199254740993")
		got := t.play(call{tool: "get_order", arguments: `{"id":7}`}).replies[0]
		if want := `{"id":7,"status":"shipped","total_cents":4200}`; got.text != want || t.Serve != nil && got.structured != want {
			t.Errorf("got %+v", got)
		}
	}},
	{"a blank result", func(t *trial) { // which the server refuses
		t.wantReply(t.resultOf("", nil))
		t.wantReply(t.resultOf(" \n", nil))
	}},
	{"a failure is no refusal", func(t *trial) {
		var reported error
		shown := ""
		t.OnFailure = func(_ context.Context, _ string, err error) string {
			reported = err
			return shown
		}
		restart := func(result any, err error) reply {
			t.Guard.Funcs.RestartUnit = func(context.Context, tools.RestartUnitArgs) (any, error) { return result, err }
			got := t.play(dryRun).replies[0]
			if t.wantNotIn(got.text, "secret"); reported == nil {
				t.Errorf("%s was not reported", got.text)
			}
			reported = nil
			return got
		}
		t.wantReply(restart(nil, errors.New("secret")), failed, "The tool failed.", "may have run")
		t.wantReply(restart(nil, tools.SearchArgs{}.Validate()), failed, "may have run")
		t.wantReply(restart(func() {}, nil), failed, "The call ran. Do not repeat it.")
		shown = "The host is down."
		t.wantReply(restart(nil, errors.New("secret")), failed, shown, "may have run")

		got := restart(nil, fmt.Errorf("secret: %w", tools.Fail("no such unit")))
		t.wantReply(got, failed, "no such unit")
		t.wantNotIn(got.text, shown, "effect")
		t.wantNotIn(t.resultOf(nil, errors.New("secret")).text, "effect", "repeat") // search is read-only

		t.Guard.Handler, t.Guard.Funcs = nil, tools.Funcs{}
		t.wantReply(t.play(dryRun).replies[0], failed, "did not run")
		t.wantRefused()
	}},
	{"a panic is that call's failure", func(t *trial) {
		t.Setup.Parallel = 2
		t.Guard.Funcs.RestartUnit = func(context.Context, tools.RestartUnitArgs) (any, error) { panic("secret") }
		replies := t.play(dryRun.and(search)).replies
		t.wantReply(replies[0], failed, "may have run")
		t.wantNotIn(replies[0].text, "secret")
		t.wantReply(replies[1], "runbooks")

		t.OnFailure = func(context.Context, string, error) string { panic("secret") }
		t.wantReply(t.play(dryRun.and(search)).replies[0], failed, "The tool failed.")
	}},
	{"Attach", func(t *trial) {
		attaching := func(result any, err error, types ...string) reply {
			t.onSearch(func(ctx context.Context) (any, error) {
				for _, mimeType := range types {
					tools.Attach(ctx, mimeType, []byte(picture))
				}
				return result, err
			})
			return t.play(search).replies[0]
		}
		t.wantAttached(attaching("a chart", nil, "IMAGE/png; name=chart"), "a chart")
		for _, own := range t.Own {
			t.wantAttached(attaching(own, nil, "image/png"), OwnText)
		}
		for _, mimeType := range []string{"application/pdf", "audio/wav"} {
			got := attaching("a file", nil, mimeType)
			if isSent := slices.Equal(got.media, []string{mimeType}); isSent == strings.Contains(got.text, "left out: "+mimeType) {
				t.Errorf("%s is neither sent nor said to be left out, or both: %+v", mimeType, got)
			}
		}
		if got := attaching(nil, tools.Fail("no chart"), "image/png"); got.media != nil || strings.Contains(got.text, "left out") {
			t.Errorf("a failed call sent %+v", got)
		}
		if t.TextOnly = true; t.Wire != nil {
			t.wantAttached(attaching("a chart", nil, "image/png"), "a chart")
		}
	}},
	{"another SDK's result is no text", func(t *trial) {
		content := []mcp.Content{&mcp.TextContent{Text: "a chart"}, &mcp.ImageContent{MIMEType: "image/png", Data: []byte(picture)}}
		t.wantAttached(t.resultOf(&mcp.CallToolResult{Content: content}, nil), "a chart")
		t.wantAttached(t.resultOf(content, nil), "a chart")
		t.wantNotIn(t.resultOf([]byte(picture), nil).text, pictureInBase64)
		if got := t.resultOf(&mcp.CallToolResult{IsError: true, Content: content[:1]}, nil); !got.isError {
			t.wantReply(got, failed, "a chart")
		}
		if !t.is("goopenai") {
			got := t.resultOf(openai.ChatCompletionMessage{Content: pictureInBase64}, nil)
			t.wantReply(got, failed, "cannot be shown")
			t.wantNotIn(got.text, pictureInBase64)
		}
	}},
}

// wantAttached checks that the picture is sent beside a text or, where it cannot be, named.
func (t *trial) wantAttached(got reply, text string) {
	t.Helper()
	const mimeType = "image/png"
	t.wantReply(got, text)
	t.wantNotIn(got.text, pictureInBase64)
	want := []string{mimeType}
	if t.has(noAttachments) || t.TextOnly {
		t.wantIn(got.text, "left out: "+mimeType)
		want = nil
	}
	if !slices.Equal(got.media, want) {
		t.Errorf("got the attachments %q, want %q", got.media, want)
	}
}
