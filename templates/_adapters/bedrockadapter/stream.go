package bedrockadapter

import (
	"context"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"

	"github.com/airgen/airgen/airgenrt/adapt"
)

// StreamTurn reads the output of ConverseStream, checks its tool calls as they are written, and closes the stream.
// Then it does what Turn does. Each event also goes to see, which may be nil. After an error no call has run.
//
// If StopEarly ended the request, the Response has no stop reason.
func (a Adapter) StreamTurn(ctx context.Context, stream *bedrockruntime.ConverseStreamOutput, see func(types.ConverseStreamOutput)) (Turn, error) {
	s := streamed{watch: adapt.Watch{Settings: a.settings()}, byIndex: map[int32]*streamedBlock{}}
	add := func(event *types.ConverseStreamOutput) error { return s.add(ctx, *event) }
	if err := adapt.Follow(&s.watch, &events{ConverseStreamEventStream: stream.GetStream()}, add, see); err != nil {
		return Turn{}, err
	}
	ending, err := s.watch.Ending(string(s.output.StopReason))
	if err != nil {
		return Turn{}, err
	}
	turn, message := adapt.Turn{Ending: ending}, types.Message{Role: types.ConversationRoleAssistant}
	for _, b := range s.blocks {
		block := b.whole()
		if turn.LastIsWhole = useIn(block) == nil; !turn.LastIsWhole {
			turn.Calls = append(turn.Calls, b.call)
		}
		if !b.isReasoning || b.signature != "" || ending == adapt.Whole { // reasoning that was cut off cannot go back
			message.Content = append(message.Content, block)
		}
	}
	s.output.Output, s.output.ResultMetadata = &types.ConverseOutputMemberMessage{Value: message}, stream.ResultMetadata
	return a.run(ctx, &s.output, turn)
}

// events is a stream as [adapt.Events].
type events struct {
	*bedrockruntime.ConverseStreamEventStream
	current types.ConverseStreamOutput
}

func (e *events) Next() (more bool) {
	e.current, more = <-e.Events()
	return more
}

func (e *events) Current() types.ConverseStreamOutput { return e.current }

// streamed is an output as it arrives.
type streamed struct {
	watch   adapt.Watch
	output  bedrockruntime.ConverseOutput
	blocks  []*streamedBlock
	byIndex map[int32]*streamedBlock
}

// A streamedBlock is text, unless it is a call, the result of the provider's own tool, or reasoning.
type streamedBlock struct {
	text      strings.Builder
	citations []types.Citation

	use    *types.ToolUseBlock
	call   adapt.Call
	result *result

	isReasoning bool
	signature   string
	redacted    []byte
}

func (s *streamed) add(ctx context.Context, event types.ConverseStreamOutput) error {
	switch event := event.(type) {
	case *types.ConverseStreamOutputMemberContentBlockStart:
		return s.start(s.newBlock(event.Value.ContentBlockIndex), event.Value.Start)
	case *types.ConverseStreamOutputMemberContentBlockDelta:
		block := s.byIndex[aws.ToInt32(event.Value.ContentBlockIndex)]
		if block == nil { // text and reasoning have no start
			block = s.newBlock(event.Value.ContentBlockIndex)
		}
		return s.extend(ctx, block, event.Value.Delta)
	case *types.ConverseStreamOutputMemberMessageStop:
		s.output.StopReason, s.output.AdditionalModelResponseFields = event.Value.StopReason, event.Value.AdditionalModelResponseFields
	case *types.ConverseStreamOutputMemberMetadata:
		s.output.Usage = event.Value.Usage
	}
	return nil
}

func (s *streamed) newBlock(index *int32) *streamedBlock {
	block := new(streamedBlock)
	s.blocks, s.byIndex[aws.ToInt32(index)] = append(s.blocks, block), block
	return block
}

func (s *streamed) start(b *streamedBlock, start types.ContentBlockStart) error {
	switch start := start.(type) {
	case nil:
	case *types.ContentBlockStartMemberToolUse:
		b.use = &types.ToolUseBlock{ToolUseId: start.Value.ToolUseId, Name: start.Value.Name, Type: start.Value.Type}
		b.call = callOf(*b.use)
		if b.use.Type == "server_tool_use" {
			s.watch.MustFinish()
		}
	case *types.ContentBlockStartMemberToolResult:
		b.result = &result{ToolUseId: start.Value.ToolUseId, Status: start.Value.Status, Type: start.Value.Type}
	default:
		return fmt.Errorf("StreamTurn cannot read a %T; use Converse", start)
	}
	return nil
}

func (s *streamed) extend(ctx context.Context, b *streamedBlock, delta types.ContentBlockDelta) error {
	switch delta := delta.(type) {
	case *types.ContentBlockDeltaMemberText:
		b.text.WriteString(delta.Value)
	case *types.ContentBlockDeltaMemberCitation:
		citation := types.Citation{Title: delta.Value.Title, Source: delta.Value.Source, Location: delta.Value.Location}
		for _, quoted := range delta.Value.SourceContent {
			citation.SourceContent = append(citation.SourceContent, &types.CitationSourceContentMemberText{Value: aws.ToString(quoted.Text)})
		}
		b.citations = append(b.citations, citation)
	case *types.ContentBlockDeltaMemberReasoningContent:
		b.addReasoning(delta.Value)
	case *types.ContentBlockDeltaMemberToolUse:
		if b.use == nil { // a call without a name, which garbles the turn
			b.use = new(types.ToolUseBlock)
		}
		if piece := aws.ToString(delta.Value.Input); b.use.Type == "server_tool_use" {
			b.call.Arguments = append(b.call.Arguments, piece...)
		} else {
			s.watch.Write(ctx, &b.call, piece)
		}
	case *types.ContentBlockDeltaMemberToolResult:
		b.addResult(delta.Value)
	default:
		return fmt.Errorf("StreamTurn cannot read a %T; use Converse", delta)
	}
	return nil
}

func (b *streamedBlock) addReasoning(delta types.ReasoningContentBlockDelta) {
	switch delta := delta.(type) {
	case *types.ReasoningContentBlockDeltaMemberText:
		b.isReasoning = true
		b.text.WriteString(delta.Value)
	case *types.ReasoningContentBlockDeltaMemberSignature:
		b.isReasoning, b.signature = true, b.signature+delta.Value
	case *types.ReasoningContentBlockDeltaMemberRedactedContent:
		b.redacted = append(b.redacted, delta.Value...)
	}
}

func (b *streamedBlock) addResult(deltas []types.ToolResultBlockDelta) {
	if b.result == nil {
		b.result = new(result)
	}
	for _, delta := range deltas {
		switch delta := delta.(type) {
		case *types.ToolResultBlockDeltaMemberText:
			b.result.Content = append(b.result.Content, &types.ToolResultContentBlockMemberText{Value: delta.Value})
		case *types.ToolResultBlockDeltaMemberJson:
			b.result.Content = append(b.result.Content, &types.ToolResultContentBlockMemberJson{Value: delta.Value})
		}
	}
}

func (b *streamedBlock) whole() types.ContentBlock {
	text := b.text.String()
	switch {
	case b.use != nil:
		b.use.Input = documentOf([]byte(adapt.HarmlessArguments(b.call.Arguments)))
		return &types.ContentBlockMemberToolUse{Value: *b.use}
	case b.result != nil:
		return &types.ContentBlockMemberToolResult{Value: *b.result}
	case b.redacted != nil:
		return &types.ContentBlockMemberReasoningContent{Value: &types.ReasoningContentBlockMemberRedactedContent{Value: b.redacted}}
	case b.isReasoning:
		reasoning := types.ReasoningTextBlock{Text: &text}
		if b.signature != "" {
			reasoning.Signature = &b.signature
		}
		return &types.ContentBlockMemberReasoningContent{Value: &types.ReasoningContentBlockMemberReasoningText{Value: reasoning}}
	case b.citations != nil:
		cited := []types.CitationGeneratedContent{&types.CitationGeneratedContentMemberText{Value: text}}
		return &types.ContentBlockMemberCitationsContent{Value: types.CitationsContentBlock{Content: cited, Citations: b.citations}}
	}
	return &types.ContentBlockMemberText{Value: text}
}
