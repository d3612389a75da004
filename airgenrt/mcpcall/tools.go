package mcpcall

import (
	"encoding/json"
	"fmt"

	"github.com/airgen/airgen/airgenrt/adapt"
)

// Tools returns the tools on offer, each as an SDK wants it.
func Tools[T any](s adapt.Settings, asking *Asking, forSDK func(adapt.Tool) T) ([]T, error) {
	if asking != nil {
		if err := asking.check(); err != nil {
			return nil, s.NoTools(err)
		}
	}
	offered, err := s.Tools()
	return adapt.Each(offered, forSDK), err
}

// Tool returns one of them.
func Tool[T any](s adapt.Settings, asking *Asking, name string, forSDK func(adapt.Tool) T) (tool T, err error) {
	offers := s.Offer
	s.Offer = func(other string) bool { return other == name && (offers == nil || offers(name)) }
	tools, err := Tools(s, asking, forSDK)
	switch {
	case err != nil:
		return tool, err
	case len(tools) == 0:
		return tool, fmt.Errorf("the tool %q is not on offer", name)
	}
	return tools[0], nil
}

// SetTitle gives an SDK's tool a title, if that version of the SDK has one.
func SetTitle(tool any, title string) {
	_ = json.Unmarshal(adapt.Convert[json.RawMessage](map[string]string{"title": title}), tool) // a string always fits
}
