name: read_log
title: Read a log
description: Reads the last lines of one of three logs. Never takes a path, and does not follow the file.
annotations:
  readOnlyHint: true
inputSchema:
  type: object
  properties:
    name:
      type: string
      description: The base name of the log.
      enum: [access.log, error.log, app.log]
    lines:
      type: integer
      description: How many lines to read.
      minimum: 1
      maximum: 500
      default: 100
  required: [name]
