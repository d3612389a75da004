package airgenrt

// Judge gives the interpreter's verdict on a call, without its decoder. It returns the text that passes once the
// lenient options have mended what they may, or else the refusal.
func (c *Contract) Judge(text string, options Leniency) (settled string, _ Report, _ *Error) {
	r := c.Call().Reading()
	r.Leniency = options
	return r.Settle(text)
}
