/** What the server cannot reach by itself: the clipboard, and the files of a remote window. */
import * as vscode from "vscode";
import type { Server } from "../processes/server";
import * as protocol from "../protocol";

export function shareWorkspace(server: Server): void {
  const { client } = server;

  client.onRequest(protocol.clipboard, async ({ text }) => {
    if (typeof text === "string") {
      await vscode.env.clipboard.writeText(text);
    }
    return { text: text ?? (await vscode.env.clipboard.readText()) };
  });

  client.onRequest(protocol.findFiles, async ({ limit }) => {
    const excluded = ["files", "search"]
      .flatMap((section) => Object.entries(vscode.workspace.getConfiguration(section).get<object>("exclude", {})))
      .filter(([glob, on]) => on === true && !glob.includes("{"))
      .map(([glob]) => glob);
    const uris = await vscode.workspace.findFiles("**/*", `{${excluded.join(",")}}`, limit);
    return { uris: uris.map((uri) => client.code2ProtocolConverter.asUri(uri)) };
  });

  client.onRequest(protocol.readFiles, async ({ uris }) => ({
    texts: await Promise.all(uris.map((uri) => readText(vscode.Uri.parse(uri)).catch(() => null))),
  }));

  vscode.workspace.onDidGrantWorkspaceTrust(() => server.notify(protocol.context, { trusted: true }));
}

async function readText(uri: vscode.Uri): Promise<string> {
  return vscode.workspace.decode(await vscode.workspace.fs.readFile(uri), { uri });
}
