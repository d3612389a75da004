package chat

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/airgen/airgen/airgenrt/adapt"
)

// A Stream puts the first choice of a streamed completion together. The SDKs' accumulators drop the thoughts, merge
// calls, and skip a chunk without the completion's id, in which Azure reports its content filter.
type Stream struct {
	Watch adapt.Watch

	choice           Choice
	content, refusal strings.Builder
	thoughts         thoughts

	calls   []*streamedCall
	byIndex map[int]*streamedCall
	byID    map[string]*streamedCall
}

type streamedCall struct {
	adapt.Call
	extraContent map[string]any
}

// A Chunk is one event of the stream.
type Chunk struct{ Choices []Choice }

var errCustomCall = errors.New("the call of a custom tool cannot be read from a stream; request the completion whole")

// Add takes the next chunk.
func (s *Stream) Add(ctx context.Context, chunk Chunk) error {
	for i := range chunk.Choices {
		next := &chunk.Choices[i]
		if next.Index != 0 {
			continue
		}
		s.content.WriteString(next.Delta.Content)
		s.refusal.WriteString(next.Delta.Refusal)
		s.thoughts.add(next.Delta.Thoughts)
		s.choice.FinishReason = adapt.Graver(s.choice.FinishReason, next.FinishReason)
		s.choice.NativeReason = cmp.Or(next.NativeReason, s.choice.NativeReason)
		if s.refusal.Len() > 0 || s.choice.Ending() == adapt.Discarded {
			s.Watch.MustFinish() // so that the caller learns why
		}
		for _, piece := range next.Delta.ToolCalls {
			if piece.Type == "custom" {
				return errCustomCall
			}
			s.addPiece(ctx, piece)
		}
	}
	return nil
}

func (s *Stream) addPiece(ctx context.Context, piece ToolCall) {
	call := s.callOf(piece)
	if call.ID == "" && piece.ID != "" {
		call.ID, s.byID[piece.ID] = piece.ID, call
	}
	if name := piece.Function.Name; name != "" && name != call.Tool { // some services repeat the name with each piece
		if len(call.Arguments) > 0 {
			call.Standing = adapt.Garbled
		}
		call.Tool += name
	}
	if piece.IsGarbled() {
		call.Standing = adapt.Garbled
	}
	if piece.ExtraContent != nil {
		call.extraContent = piece.ExtraContent
	}
	text, _ := piece.Function.Arguments.(string)
	s.Watch.Write(ctx, &call.Call, text)
}

// callOf returns the call to which a piece belongs, which may be a new one.
func (s *Stream) callOf(piece ToolCall) *streamedCall {
	if s.calls == nil {
		s.byIndex, s.byID = map[int]*streamedCall{}, map[string]*streamedCall{}
	}
	var call *streamedCall
	isNamed := piece.Function.Name != ""
	switch {
	case piece.Index != nil:
		call = s.byIndex[*piece.Index]
		if call != nil && isNamed && piece.ID != "" && call.ID != "" && piece.ID != call.ID {
			call = nil // some services give every call the same index
		}
	case piece.ID != "":
		call = s.byID[piece.ID]
	case len(s.calls) > 0: // nothing says whose piece it is
		call = s.calls[len(s.calls)-1]
		if isNamed || len(s.calls) > 1 {
			call.Standing = adapt.Garbled
		}
	}
	if call == nil {
		call = new(streamedCall)
		s.calls = append(s.calls, call)
		if piece.Index != nil {
			s.byIndex[*piece.Index] = call
		}
	}
	return call
}

// Calls returns the calls so far.
func (s *Stream) Calls() []adapt.Call {
	return adapt.Each(s.calls, func(c *streamedCall) adapt.Call { return c.Call })
}

// RunTurn is [adapt.RunTurn] for a stream that has ended. The choice has its calls as the replies do.
func RunTurn[T any](ctx context.Context, s *Stream) (Choice, adapt.Turn, []adapt.Reply[T], error) {
	choice := s.choice
	choice.Message = Message{Role: "assistant", Content: s.content.String(), Refusal: s.refusal.String(), Thoughts: s.thoughts.joined()}
	ending, err := s.Watch.Ending(choice.FinishReason)
	if err != nil {
		return Choice{}, adapt.Turn{}, nil, err
	}
	turn := adapt.Turn{Calls: s.Calls(), Ending: choice.Ending()}
	if ending == adapt.Stopped {
		turn.Ending, choice.FinishReason = ending, ""
	}
	replies, err := adapt.RunTurn[T](ctx, s.Watch.Settings, turn)
	for i, reply := range replies {
		use := ToolCall{ID: reply.ID, Type: "function", ExtraContent: s.calls[i].extraContent}
		use.Function.Name, use.Function.Arguments = reply.Tool, reply.Arguments
		choice.Message.ToolCalls = append(choice.Message.ToolCalls, use)
	}
	return choice, turn, replies, err
}
