// Usage: node list.js < TOOLS
// Hands the client TOOLS (a JSON array) as a server's list, and prints how many tools it took.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { json } from "node:stream/consumers";

const listed = await json(process.stdin);
const info = { name: "test", version: "1.0.0" };
const server = new Server(info, { capabilities: { tools: {} } });
server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: listed }));
const client = new Client(info);
const [near, far] = InMemoryTransport.createLinkedPair();
await Promise.all([server.connect(far), client.connect(near)]);

// The client compiles each output schema, patterns included, as it reads the list.
const { tools } = await client.listTools();
await client.close();
console.log(tools.length);
