/** Sayso's settings. Those that name a program, a file or a device, or that allow real keys, are the user's alone. */
import * as vscode from "vscode";
import { contributes } from "../../package.json";

const DECLARED = Object.entries<{ type: string; scope?: string }>(contributes.configuration.properties);

export interface Settings {
  path: string;
  microphone: string | number;
  modelFolder: string;
  [name: string]: unknown;
}

/** VS Code checks a scope by the literal key, so a workspace's `{"sayso": {"path": …}}` would get through `get`. */
export function settings(): Settings {
  const all = vscode.workspace.getConfiguration();
  const values = DECLARED.map(([key, { scope }]) => {
    const found = all.inspect(key);
    const value = scope === "application" ? (found?.globalValue ?? found?.defaultValue) : all.get(key);
    return [key.replace("sayso.", ""), value];
  });
  return Object.fromEntries(values) as Settings;
}

/** For Sayso's programs, which download through the user's proxy while they are set up. */
export function processEnvironment(): NodeJS.ProcessEnv {
  const proxy = vscode.workspace.getConfiguration("http").inspect<string>("proxy")?.globalValue;
  return { ...process.env, ...(proxy && { http_proxy: proxy, https_proxy: proxy }), PYTHONUTF8: "1" };
}
