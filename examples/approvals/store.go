package approvals

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	_ "modernc.org/sqlite" // pure Go

	"github.com/airgen/airgen/examples/tools"
)

// A Store keeps tickets and conversations in one SQLite file, which several processes may share.
// Tickets hold their calls' secrets, so keep the file private.
type Store struct{ db *sql.DB }

const tables = `
CREATE TABLE IF NOT EXISTS tickets (
	id           INTEGER PRIMARY KEY,
	conversation TEXT NOT NULL,
	ticket       TEXT NOT NULL,
	answered     INTEGER NOT NULL DEFAULT 0,
	outcome      TEXT -- NULL on an answered ticket: it is running, or its process ended and it may have run
);
CREATE TABLE IF NOT EXISTS conversations (name TEXT PRIMARY KEY, last_response TEXT NOT NULL)`

// Open opens or creates a store.
func Open(ctx context.Context, path string) (*Store, error) {
	db, err := sql.Open("sqlite", path+"?_pragma=busy_timeout(30000)")
	if err != nil {
		return nil, err
	}
	if _, err := db.ExecContext(ctx, tables); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &Store{db}, nil
}

// Close closes the file.
func (s *Store) Close() error { return s.db.Close() }

// A Request is a call that waits for a person.
type Request struct {
	ID           int64
	Conversation string
	Ticket       tools.Ticket
}

func scanRequest(scan func(...any) error) (r Request, err error) {
	var ticket []byte
	if err := scan(&r.ID, &r.Conversation, &ticket); err != nil {
		return r, err
	}
	err = json.Unmarshal(ticket, &r.Ticket)
	return r, err
}

// Waiting lists the requests that nobody has answered, oldest first.
func (s *Store) Waiting(ctx context.Context) ([]Request, error) {
	rows, err := s.db.QueryContext(ctx, `SELECT id, conversation, ticket FROM tickets WHERE NOT answered ORDER BY id`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var waiting []Request
	for rows.Next() {
		r, err := scanRequest(rows.Scan)
		if err != nil {
			return nil, err
		}
		waiting = append(waiting, r)
	}
	return waiting, rows.Err()
}

func (s *Store) add(ctx context.Context, conversation string, ticket tools.Ticket) error {
	text, err := json.Marshal(ticket)
	if err == nil {
		_, err = s.db.ExecContext(ctx, `INSERT INTO tickets (conversation, ticket) VALUES (?, ?)`, conversation, string(text))
	}
	return err
}

// ErrNotWaiting is the result of an answer to a request that has one already, or does not exist.
var ErrNotWaiting = errors.New("no such request is waiting")

// claim marks a request as answered. It is one statement, so of two answers only one gets the ticket.
func (s *Store) claim(ctx context.Context, id int64) (Request, error) {
	const claim = `UPDATE tickets SET answered = 1 WHERE id = ? AND NOT answered RETURNING id, conversation, ticket`
	r, err := scanRequest(s.db.QueryRowContext(ctx, claim, id).Scan)
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrNotWaiting
	}
	return r, err
}

func (s *Store) finish(ctx context.Context, id int64, outcome string) error {
	_, err := s.db.ExecContext(ctx, `UPDATE tickets SET outcome = ? WHERE id = ?`, outcome, id)
	return err
}

// lastResponse returns "" for a new conversation.
func (s *Store) lastResponse(ctx context.Context, conversation string) (id string, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT last_response FROM conversations WHERE name = ?`, conversation).Scan(&id)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return id, err
}

func (s *Store) setLastResponse(ctx context.Context, conversation, id string) error {
	_, err := s.db.ExecContext(ctx, `INSERT OR REPLACE INTO conversations VALUES (?, ?)`, conversation, id)
	return err
}
