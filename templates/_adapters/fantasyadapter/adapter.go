// Package fantasyadapter plugs the tools into Charm's Fantasy.
package fantasyadapter

import (
	"context"
	"errors"
	"sync"

	"charm.land/fantasy"

	"github.com/airgen/airgen/airgenrt/adapt"
	"github.com/airgen/airgen/templates/internal/tools"
)

// An Adapter offers the tools and answers calls to them. A refusal or a failure is a result that the model reads.
// A handler may return a string, any JSON value, or a [fantasy.ToolResponse].
type Adapter struct {
	// Guard checks each call and runs its handler. It is required.
	Guard *tools.Guard
	// Offer picks the tools to offer; a call to any other is refused. Nil offers all.
	Offer func(tool string) bool
	// OnFailure is told of a handler's error, and returns what the model may read of it, or "" for nothing.
	// Nil logs the error with log/slog.
	OnFailure func(ctx context.Context, tool string, err error) string
	// Parallel lets a streaming agent run the calls of one turn at once.
	Parallel bool
	// TextOnly leaves attachments out and says so, for a model that takes none in a result.
	TextOnly bool
}

func (a Adapter) settings() adapt.Settings {
	return adapt.Settings{
		Pipeline: tools.AirgenPipeline(a.Guard), NoGuard: a.Guard == nil, Offer: a.Offer, OnFailure: a.OnFailure,
		Forms: forms, TextOnly: a.TextOnly,
		Carries: func(mimeType string, has int) bool { return has == 0 && adapt.IsImage(mimeType) },
	}
}

// NewAgent is [fantasy.NewAgent] with the tools. Fantasy's own agent would complete arguments that were cut off, and
// run calls after a refusal. This one does neither to these tools; those that the options add are left to Fantasy.
// Most providers need [HTTPClient].
func (a Adapter) NewAgent(model fantasy.LanguageModel, options ...fantasy.AgentOption) (fantasy.Agent, error) {
	offered, err := a.settings().Tools()
	if err != nil {
		return nil, err
	}
	own, schemas := make([]fantasy.AgentTool, len(offered)), map[string]adapt.Tool{}
	for i, t := range offered {
		own[i], schemas[t.Name] = &agentTool{adapter: a, tool: t}, t
	}
	return agent{fantasy.NewAgent(Model(model), append([]fantasy.AgentOption{fantasy.WithTools(own...)}, options...)...), schemas}, nil
}

// An agent gives each of its runs a session.
type agent struct {
	fantasy.Agent
	tools map[string]adapt.Tool
}

func (a agent) Generate(ctx context.Context, call fantasy.AgentCall) (*fantasy.AgentResult, error) {
	return a.Agent.Generate(context.WithValue(ctx, sessionKey{}, &session{tools: a.tools}), call)
}

func (a agent) Stream(ctx context.Context, call fantasy.AgentStreamCall) (*fantasy.AgentResult, error) {
	return a.Agent.Stream(context.WithValue(ctx, sessionKey{}, &session{tools: a.tools}), call)
}

// A session passes the calls of a turn from the model, which sees how the turn ended, to the tools, which do not.
type session struct {
	tools  map[string]adapt.Tool
	judged sync.Map // each adapt.Call that waits for its tool, by id
}

type sessionKey struct{}

func sessionOf(ctx context.Context) *session {
	if s, ok := ctx.Value(sessionKey{}).(*session); ok {
		return s
	}
	return new(session)
}

type agentTool struct {
	adapter Adapter
	tool    adapt.Tool
	options fantasy.ProviderOptions
}

// Info names no required key, or Fantasy would answer before the guard. The model is shown the whole schema.
func (t *agentTool) Info() fantasy.ToolInfo {
	properties := adapt.Convert[struct{ Properties map[string]any }](t.tool.Input).Properties
	return fantasy.ToolInfo{Name: t.tool.Name, Description: t.tool.Description, Parameters: properties, Parallel: t.adapter.Parallel}
}

func (t *agentTool) ProviderOptions() fantasy.ProviderOptions { return t.options }

func (t *agentTool) SetProviderOptions(options fantasy.ProviderOptions) { t.options = options }

var errNotJudged = errors.New("the call did not run, since nothing says how its turn ended: wrap the model in fantasyadapter.Model")

func (t *agentTool) Run(ctx context.Context, use fantasy.ToolCall) (fantasy.ToolResponse, error) {
	judged, _ := sessionOf(ctx).judged.LoadAndDelete(use.ID)
	call, ok := judged.(adapt.Call)
	if !ok {
		return fantasy.ToolResponse{}, errNotJudged
	}
	call.Tool = t.tool.Name // a repair function may have corrected the name
	outcome := adapt.Run[fantasy.ToolResponse](ctx, t.adapter.settings(), call)
	response := fantasy.ToolResponse{Type: "text", Content: outcome.Words(), IsError: outcome.IsError}
	if outcome.Own != nil {
		response = *outcome.Own
		response.Content = outcome.After(response.Content)
	}
	for _, image := range outcome.Attachments {
		if response.Data != nil {
			response.Content += "\n\n[A second image was left out.]"
		} else {
			response.Type, response.MediaType, response.Data = "image", image.MIMEType, image.Data
		}
	}
	return response, nil
}
