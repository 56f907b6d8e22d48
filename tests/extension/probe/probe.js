/* global process */
// Runs the tests' JavaScript inside the extension host. Each window listens on a socket named after its folder.
const fs = require("node:fs");
const net = require("node:net");
const path = require("node:path");
const vscode = require("vscode");

const AsyncFunction = (async () => {}).constructor;

exports.activate = async () => {
  const { PROBE_SOCKETS, PROBE_PYTHON } = process.env;
  vscode.debug.registerDebugAdapterDescriptorFactory("debugpy", {
    createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable(PROBE_PYTHON, ["-m", "debugpy.adapter"]),
  });

  const utterances = [];
  const sayso = await vscode.extensions.getExtension("sayso.sayso").activate();
  sayso.onDidChange(({ heard }) => heard && heard.outcome !== "partial" && utterances.push(heard));

  const answer = async (request) => {
    const { code, args } = JSON.parse(request);
    const run = new AsyncFunction("vscode", "editor", "utterances", "args", code);
    return { value: await run(vscode, vscode.window.activeTextEditor, utterances, args) };
  };
  const socket = path.join(PROBE_SOCKETS, vscode.workspace.workspaceFolders[0].name);
  fs.rmSync(socket, { force: true });
  net
    .createServer({ allowHalfOpen: true }, (connection) => {
      let request = "";
      connection.on("data", (text) => (request += text));
      connection.on("end", async () => {
        const reply = await answer(request).catch((error) => ({ error: String(error) }));
        connection.end(JSON.stringify(reply));
      });
    })
    .listen(socket);
};
