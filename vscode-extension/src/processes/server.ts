/** The connection to `sayso serve`, which starts when first needed and comes back if it dies. */
import { homedir } from "node:os";
import * as vscode from "vscode";
import {
  CloseAction,
  DidChangeConfigurationNotification,
  ErrorAction,
  LanguageClient,
  type NotificationType,
  RevealOutputChannelOn,
  State,
} from "vscode-languageclient/node";
import { FEATURES } from "../protocol";
import type { Installation } from "./installation";
import { processEnvironment, settings } from "./settings";

/** The documents that speech can reach. Output panes and old revisions are not among them. */
export const SCHEMES = ["file", "untitled", "vscode-remote", "vscode-vfs", "vscode-userdata", "vscode-notebook-cell"];

const MOST_DEATHS_A_MINUTE = 5;

export class Server {
  readonly client: LanguageClient;
  private readonly started = new vscode.EventEmitter<void>();
  private readonly died = new vscode.EventEmitter<{ comesBack: boolean }>();
  private readonly executable = {
    command: "",
    args: ["serve"],
    options: { cwd: homedir(), env: processEnvironment() },
  };
  private deaths: number[] = [];

  /** A new server knows nothing, so whoever keeps it informed starts again here. */
  readonly onDidStart = this.started.event;
  readonly onDidDie = this.died.event;

  constructor(
    private readonly installation: Installation,
    log: vscode.LogOutputChannel,
  ) {
    this.client = new LanguageClient("sayso", "Sayso", this.executable, {
      documentSelector: SCHEMES.map((scheme) => ({ scheme })),
      synchronize: { fileEvents: vscode.workspace.createFileSystemWatcher("**/*") },
      initializationOptions: () => ({
        settings: settings(),
        trusted: vscode.workspace.isTrusted,
      }),
      outputChannel: log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => ({ action: this.noteDeath() ? CloseAction.Restart : CloseAction.DoNotRestart, handled: true }),
      },
    });
    this.client.registerFeature({
      fillClientCapabilities: (capabilities) => (capabilities.experimental = { sayso: FEATURES }),
      initialize: () => undefined,
      getState: () => ({ kind: "static" }),
      clear: () => undefined,
    });
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("sayso") && this.client.isRunning()) {
        const params = { settings: { sayso: settings() } };
        this.client.sendNotification(DidChangeConfigurationNotification.type, params).catch(console.error);
      }
    });
    this.client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) {
        // Starting again only waits until the open documents have been sent.
        this.client.start().then(() => this.started.fire(), console.error);
      }
    });
  }

  async start(): Promise<LanguageClient> {
    if (!this.client.isRunning()) {
      this.executable.command = await this.installation.program();
    }
    await this.client.start();
    return this.client;
  }

  /** Dropped while no server runs: the next one is told everything as it starts. */
  async notify<Params>(type: NotificationType<Params>, params: Params): Promise<void> {
    if (this.client.isRunning()) {
      await this.client.sendNotification(type.method, params).catch(console.error);
    }
  }

  async stop(): Promise<void> {
    if (this.client.isRunning()) {
      // A server that does not answer in time is killed, which serves as well.
      await this.client.stop().catch(console.error);
    }
  }

  dispose(): Promise<void> {
    return this.client.dispose();
  }

  private noteDeath(): boolean {
    this.deaths = [...this.deaths.filter((time) => Date.now() - time < 60_000), Date.now()];
    const comesBack = this.deaths.length < MOST_DEATHS_A_MINUTE;
    this.died.fire({ comesBack });
    return comesBack;
  }
}
