/** When the microphone is open: once the user has turned it on, and only in the window that has the focus. */
import { existsSync, mkdirSync, rmSync } from "node:fs";
import * as vscode from "vscode";
import { offerRetry, sentenceOf } from "./errors";
import type { Installation } from "./processes/installation";
import type { Microphone, MicrophoneEvent } from "./processes/microphone";
import type { Server } from "./processes/server";
import * as protocol from "./protocol";
import { BEFORE_ANY_SPEECH, type Status } from "./view/status";

export class Listening {
  /** How a new server starts: asleep when the editor has just opened, and otherwise as the last one was. */
  private asleep = true;
  /** Whether the user has asked to be heard, and the server has not been told yet. */
  private wakes = false;
  private request?: Promise<unknown>;
  private standsAside = false;

  constructor(
    private readonly storage: vscode.Uri,
    private readonly installation: Installation,
    private readonly server: Server,
    private readonly microphone: Microphone,
    private readonly status: Status,
  ) {
    microphone.onEvent((event) => this.onMicrophone(event));
    server.client.onNotification(protocol.state, (state) => {
      if (state.state === "asleep" || state.state === "listening") {
        this.asleep = state.state === "asleep";
      }
      status.update({ server: state });
      if (state.state === "failed") {
        this.fail(state.detail);
      }
    });
    server.onDidStart(() => void this.update());
    server.onDidDie(({ comesBack }) => {
      this.request = undefined;
      status.update({
        ...BEFORE_ANY_SPEECH,
        server: { state: "loading", detail: "The server stopped, and is being started again." },
      });
      if (!comesBack) {
        this.fail("The server keeps stopping. The log says why.");
      }
    });
    let focused = vscode.window.state.focused;
    vscode.window.onDidChangeWindowState((window) => {
      if (focused !== window.focused) {
        focused = window.focused;
        void this.update();
      }
    });
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("sayso.microphone")) {
        microphone.close();
      }
      // A corrected setting is enough to start again.
      if (change.affectsConfiguration(status.current.failure ? "sayso" : "sayso.microphone")) {
        void this.update();
      }
    });
  }

  /** Shared by all windows, and kept when the editor closes. */
  get turnedOn(): boolean {
    return existsSync(this.mark);
  }

  /** On disk at once: the editor saves its own state only now and then, and a lost "off" would open the microphone. */
  private get mark(): string {
    return vscode.Uri.joinPath(this.storage, "turned-on").fsPath;
  }

  async turn(on: boolean): Promise<void> {
    if (on) {
      mkdirSync(this.mark, { recursive: true });
      [this.wakes, this.request] = [true, undefined];
    } else {
      rmSync(this.mark, { recursive: true, force: true });
    }
    await this.update();
  }

  /** Leaves the microphone and the voice profile to another program, and then starts a server that reads it anew. */
  async standAside(work: (program: string) => Promise<void>): Promise<void> {
    const program = await this.installation.program();
    [this.standsAside, this.request] = [true, undefined];
    this.microphone.close();
    this.status.update({ server: { state: "loading", detail: "Changing the voice profile." }, fault: "", level: 0 });
    try {
      await this.server.stop();
      await work(program);
    } finally {
      this.standsAside = false;
      await this.update();
    }
  }

  /** Brings the microphone and the server into line with what is wanted now. */
  async update(): Promise<void> {
    const windowFocused = vscode.window.state.focused;
    this.status.update({ turnedOn: this.turnedOn, windowFocused, failure: "" });
    void this.server.notify(protocol.context, { windowFocused });
    try {
      await (this.wanted ? this.start() : this.stop());
    } catch (error) {
      this.fail(sentenceOf(error));
    }
  }

  private get wanted(): boolean {
    return this.turnedOn && vscode.window.state.focused && !this.standsAside;
  }

  private async start(): Promise<void> {
    const program = await this.installation.program();
    if (!this.wanted) {
      return;
    }
    if (!this.microphone.isOpen) {
      this.status.update({ microphone: "", fault: "", level: 0 });
      this.microphone.open(program);
    }
    if (!this.request) {
      const request = this.server.start().then((client) => {
        [this.asleep, this.wakes] = [this.asleep && !this.wakes, false];
        return client.sendRequest(protocol.listen, { on: true, asleep: this.asleep });
      });
      this.request = request;
      await request.catch((error) => {
        // A request that was cut short by the server's death is made again when it is back.
        if (this.request === request) {
          throw error;
        }
      });
    }
  }

  private async stop(): Promise<void> {
    this.microphone.close();
    this.status.update({ level: 0, fault: "" });
    if (!this.turnedOn && (this.request || this.status.current.server.state === "failed")) {
      [this.asleep, this.wakes, this.request] = [true, false, undefined];
      await (await this.server.start()).sendRequest(protocol.listen, { on: false });
    }
  }

  private fail(failure: string): void {
    this.request = undefined;
    this.microphone.close();
    if (this.status.current.failure !== failure) {
      this.status.update({ failure, level: 0 });
      void offerRetry(failure, "sayso.listen");
    }
  }

  private onMicrophone(event: MicrophoneEvent): void {
    switch (event.event) {
      case "audio":
        void this.server.notify(protocol.audio, { pcm: event.pcm });
        return this.status.update({ level: event.level });
      case "ready":
        this.status.update({ microphone: event.device, fault: "" });
        return event.notice ? this.status.tell(event.notice) : undefined;
      case "fault":
        return this.status.update({ fault: event.message, level: 0 });
    }
  }
}
