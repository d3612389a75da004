# Types, decoders and validators, without a client or a server.
generator:
  features:
    disable_all: true
