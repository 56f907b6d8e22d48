/** Runs `sayso capture` for as long as the microphone is wanted. */
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { lastLine } from "../errors";
import { completeStep } from "../view/walkthrough";
import { settings } from "./settings";

export type MicrophoneEvent =
  | { event: "audio"; pcm: string; level: number }
  | { event: "ready"; device: string; notice: string }
  | { event: "fault"; message: string };

const RESTART_MS = 1000;

export class Microphone {
  private readonly events = new vscode.EventEmitter<MicrophoneEvent>();
  private process?: ChildProcess;
  private restart?: NodeJS.Timeout;

  readonly onEvent = this.events.event;

  constructor(private readonly log: vscode.LogOutputChannel) {}

  get isOpen(): boolean {
    return this.process !== undefined;
  }

  open(program: string): void {
    this.close();
    const child = spawn(program, ["capture", `--device=${settings().microphone}`], { windowsHide: true });
    this.process = child;
    createInterface(child.stdout).on("line", (line) => {
      if (this.process === child) {
        this.events.fire(JSON.parse(line) as MicrophoneEvent);
      }
    });
    createInterface(child.stderr).on("line", (line) => this.log.info(`capture: ${line}`));
    child.on("error", (error) => this.log.error(error));
    child.on("close", () => {
      if (this.process === child) {
        this.events.fire({ event: "fault", message: "The microphone's process stopped, and is being started again." });
        this.restart = setTimeout(() => this.open(program), RESTART_MS);
      }
    });
  }

  close(): void {
    clearTimeout(this.restart);
    this.process?.stdin?.end();
    this.process?.kill();
    this.process = undefined;
  }

  dispose(): void {
    this.close();
  }
}

export async function chooseMicrophone(program: string): Promise<void> {
  const { stdout } = await promisify(execFile)(program, ["capture", "--list"]).catch((error: { stderr: string }) => {
    throw new Error(lastLine(error.stderr).replace(/^sayso: /, ""));
  });
  const devices = stdout
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => JSON.parse(line) as { name: string; default: boolean });
  const choice = await vscode.window.showQuickPick(
    [
      { label: "The system's default", description: devices.find((device) => device.default)?.name, name: "" },
      ...devices.map(({ name }) => ({ label: name, name })),
    ],
    { title: "Sayso: Choose Microphone" },
  );
  if (choice) {
    await vscode.workspace.getConfiguration("sayso").update("microphone", choice.name, true);
    completeStep("microphoneChosen");
  }
}
