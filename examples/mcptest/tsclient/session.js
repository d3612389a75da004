// Usage: node session.js URL REVISION CAN_ASK
// Reads steps, one JSON object a line, and prints a line for each. The steps are those of mcptest/clients_test.go.
import { createInterface } from "node:readline";

const [url, revision, canAsk] = process.argv.slice(2);
const info = { name: "test", version: "1.0.0" };
const capabilities = canAsk === "true" ? { elicitation: { form: {} } } : {};
const fetchAsCaller = (to, init) => {
  const headers = new Headers(init.headers);
  if (step.caller) headers.set("Authorization", "Bearer " + step.caller);
  return fetch(to, { ...init, headers });
};

let step = {};
let asked = [];
const answer = (request) => {
  asked.push(request.params.message);
  return step.answer;
};

// Version 2 of the SDK speaks 2026-07-28. Older revisions get version 1, which their hosts use.
let client, call;
if (revision >= "2026-07-28") {
  const { Client, StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
  client = new Client(info, { capabilities, versionNegotiation: { mode: { pin: revision } } });
  if (capabilities.elicitation) client.setRequestHandler("elicitation/create", answer);
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { fetch: fetchAsCaller }));
  call = () => client.callTool(step.params, { allowInputRequired: step.byHand });
} else {
  const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
  const { StreamableHTTPClientTransport } = await import("@modelcontextprotocol/sdk/client/streamableHttp.js");
  const { ElicitRequestSchema } = await import("@modelcontextprotocol/sdk/types.js");
  client = new Client(info, { capabilities });
  if (capabilities.elicitation) client.setRequestHandler(ElicitRequestSchema, answer);
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { fetch: fetchAsCaller }));
  call = () => client.callTool(step.params);
}

for await (const line of createInterface({ input: process.stdin })) {
  [step, asked] = [JSON.parse(line), []];
  const result = await (step.params ? call() : client.listTools());
  console.log(JSON.stringify({ ...result, asked }));
}
await client.close();
