// Package subject is airgen's side of the benchmarks. It imports no peer, so
// that it can be built against the generator of any commit.
package subject

import "github.com/airgen/airgen/bench/internal/tools"

// Decoders holds airgen's decoder for each tool, by name.
var Decoders = map[string]func([]byte) error{
	"restart_unit":    keeping(tools.DecodeRestartUnit[[]byte]),
	"search_issues":   keeping(tools.DecodeSearchIssues[[]byte]),
	"schedule_event":  keeping(tools.DecodeScheduleEvent[[]byte]),
	"apply_edits":     keeping(tools.DecodeApplyEdits[[]byte]),
	"write_file":      keeping(tools.DecodeWriteFile[[]byte]),
	"post_document":   keeping(tools.DecodePostDocument[[]byte]),
	"translate_text":  keeping(tools.DecodeTranslateText[[]byte]),
	"query_vectors":   keeping(tools.DecodeQueryVectors[[]byte]),
	"send_message":    keeping(tools.DecodeSendMessage[[]byte]),
	"add_comment":     keeping(tools.DecodeAddComment[[]byte]),
	"write_todos":     keeping(tools.DecodeWriteTodos[[]byte]),
	"update_ticket":   keeping(tools.DecodeUpdateTicket[[]byte]),
	"set_environment": keeping(tools.DecodeSetEnvironment[[]byte]),
}

// keeping stores each result on the heap, as the peers must.
func keeping[T any](decode func([]byte) (T, error)) func([]byte) error {
	result := new(T)
	return func(call []byte) (err error) {
		*result, err = decode(call)
		return err
	}
}
