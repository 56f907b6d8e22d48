import * as vscode from "vscode";
import { carryOutCommands } from "./editor/commands";
import { editorControl } from "./editor/control";
import { debugging, reportDebugger } from "./editor/debugging";
import { applyEdits } from "./editor/edits";
import { FocusReporter } from "./editor/focus";
import { shareWorkspace } from "./editor/workspace";
import { sentenceOf, withoutLinks } from "./errors";
import { Listening } from "./listening";
import { calibrate, deleteProfile } from "./processes/calibration";
import { Installation } from "./processes/installation";
import { chooseMicrophone, Microphone } from "./processes/microphone";
import { Server } from "./processes/server";
import * as protocol from "./protocol";
import { Lesson } from "./view/lesson";
import { Panel } from "./view/panel";
import { Status } from "./view/status";
import { showStatusBar } from "./view/statusBar";
import { completeStep, openWalkthrough, openWalkthroughOnce } from "./view/walkthrough";

/** Starts no process: a window in which Sayso is never turned on costs nothing. */
export function activate(context: vscode.ExtensionContext): Pick<Status, "onDidChange"> {
  const log = vscode.window.createOutputChannel("Sayso", { log: true });
  const installation = new Installation(context, log);
  const server = new Server(installation, log);
  const microphone = new Microphone(log);
  const status = new Status(server.client);
  const panel = new Panel(context.extensionUri, status);
  const lesson = new Lesson(status);
  const focus = new FocusReporter(server);
  const listening = new Listening(context.globalStorageUri, installation, server, microphone, status);

  applyEdits(server, focus);
  shareWorkspace(server);
  reportDebugger(server);
  carryOutCommands(server, focus, { ...editorControl, ...debugging, ...panel.commands });

  const listen = () => Promise.all([panel.show(), listening.turn(true)]);
  const say = async (given?: string) => {
    const text = given ?? (await vscode.window.showInputBox({ prompt: "Type a phrase as you would say it." }));
    if (text) {
      const client = await server.start();
      await focus.report();
      return client.sendRequest(protocol.say, { text });
    }
  };
  const commands: Record<string, (argument?: string) => unknown> = {
    listen,
    stop: () => listening.turn(false),
    toggle: () => (listening.turnedOn ? listening.turn(false) : listen()),
    say,
    chooseMicrophone: async () => chooseMicrophone(await installation.program()),
    calibrate: () => listening.standAside(calibrate),
    deleteProfile: async () => {
      const question = "Delete your calibration and the names that you have taught Sayso?";
      if ((await vscode.window.showQuickPick(["Keep them", "Delete them"], { title: question })) === "Delete them") {
        await listening.standAside(deleteProfile);
      }
    },
    practise: () => lesson.start().then(listen),
    showPanel: () => panel.show(),
    hidePanel: () => panel.hide(),
    showLog: () => log.show(true),
    getStarted: () => openWalkthrough(context),
  };

  context.subscriptions.push(
    microphone,
    server,
    showStatusBar(status),
    vscode.window.registerWebviewViewProvider("sayso.panel", panel),
    status.onDidChange(({ server }) => {
      if (server?.state === "listening") {
        completeStep("hasListened");
      }
    }),
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`sayso.${name}`, async (argument?: string) => {
        try {
          return await run(argument);
        } catch (error) {
          void vscode.window.showErrorMessage(`Sayso: ${withoutLinks(sentenceOf(error))}`);
        }
      }),
    ),
  );
  void listening.update();
  void openWalkthroughOnce(context);
  return { onDidChange: status.onDidChange };
}
