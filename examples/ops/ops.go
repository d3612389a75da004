// Package ops handles the example tools. It touches nothing real: each method says what it would have done.
package ops

import (
	"context"
	"fmt"

	"github.com/airgen/airgen/examples/tools"
)

// Handler implements [tools.Handler]. Its arguments have passed the guard, so it checks nothing.
type Handler struct{}

// CreateUser returns a map, which reaches the model as JSON.
func (Handler) CreateUser(_ context.Context, args tools.CreateUserArgs) (any, error) {
	return map[string]any{"created": args.Username, "role": args.Role.Value}, nil
}

// FetchURL would read args.Name.Target(), which the model never sees.
func (Handler) FetchURL(_ context.Context, args tools.FetchURLArgs) (any, error) {
	return fmt.Sprintf("%s is up", args.Name), nil
}

// GetOrder has an output schema, so its result is typed and checked.
func (Handler) GetOrder(_ context.Context, args tools.GetOrderArgs) (tools.GetOrderResult, error) {
	return tools.GetOrderResult{ID: args.ID, Status: tools.GetOrderResultStatusShipped, TotalCents: 4200}, nil
}

// ReadLog relies on the default of lines.
func (Handler) ReadLog(_ context.Context, args tools.ReadLogArgs) (any, error) {
	return fmt.Sprintf("the last %d lines of %s are empty", args.Lines.Value, args.Name), nil
}

// RestartUnit gets a call without dry_run only after it was approved.
func (Handler) RestartUnit(_ context.Context, args tools.RestartUnitArgs) (any, error) {
	if args.DryRun {
		return fmt.Sprintf("would restart %s", args.Unit), nil
	}
	return fmt.Sprintf("restarted %s", args.Unit), nil
}

// Search finds nothing.
func (Handler) Search(_ context.Context, args tools.SearchArgs) (any, error) {
	return fmt.Sprintf("none of the first %d runbooks mentions %s", args.Limit.Value, args.Query), nil
}

// UpdateAlert reads a tagged union.
func (Handler) UpdateAlert(_ context.Context, args tools.UpdateAlertArgs) (any, error) {
	switch action := args.Action; action.Kind {
	case tools.UpdateAlertActionKindSilence:
		return fmt.Sprintf("silenced alert %d for %d minutes", args.AlertID, action.Silence.Minutes), nil
	case tools.UpdateAlertActionKindAssign:
		return fmt.Sprintf("assigned alert %d to %s", args.AlertID, action.Assign.Team), nil
	default:
		return fmt.Sprintf("acknowledged alert %d", args.AlertID), nil
	}
}
