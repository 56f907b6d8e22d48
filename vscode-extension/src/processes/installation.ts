/** Finds the `sayso` program, or builds an environment for it from the wheel that the extension carries. */
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { copyFile, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import * as vscode from "vscode";
import { lastLine } from "../errors";
import { checkMachine } from "./machine";
import { processEnvironment, settings } from "./settings";

const PYTHONS = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
/** As `requires-python` in pyproject.toml. */
const ALLOWED_PYTHONS = ">=3.11,<3.15";
const IS_ALLOWED = "import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))";
const NO_PYTHON =
  "Neither uv nor Python 3.11 to 3.14 was found. Install uv from https://docs.astral.sh/uv and restart VS Code.";
const TESTED_VERSIONS = "constraints.txt";

export class Installation {
  private building?: Promise<string>;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** The path of the program: the user's choice, the one that ran `sayso setup`, or the extension's own. */
  async program(): Promise<string> {
    const chosen = settings().path;
    if (chosen) {
      return existing(chosen, "Correct or clear the setting sayso.path.");
    }
    const record = this.context.asAbsolutePath("program.txt");
    if (existsSync(record)) {
      return existing(await readFile(record, "utf8"), 'Run "sayso setup" again.');
    }
    this.building ??= this.ownProgram().finally(() => (this.building = undefined));
    return this.building;
  }

  private async ownProgram(): Promise<string> {
    const dist = this.context.asAbsolutePath("dist");
    const name = (await readdir(dist)).find((file) => file.endsWith(".whl"));
    if (!name) {
      throw new Error('This build carries no server. Run "sayso setup", or set sayso.path.');
    }
    const wheel = join(dist, name);
    const environment = join(this.context.globalStorageUri.fsPath, "environment");
    // Written last, so that an interrupted or outdated environment is never used.
    const receipt = join(environment, "wheel.sha256");
    const digest = createHash("sha256")
      .update(await readFile(wheel))
      .digest("hex");
    const program = executable(environment, "sayso");
    if (!existsSync(receipt) || !existsSync(program) || (await readFile(receipt, "utf8")) !== digest) {
      await vscode.window.withProgress(
        { location: vscode.ProgressLocation.Notification, title: "Installing Sayso" },
        (progress) => this.build(environment, wheel, progress),
      );
      await writeFile(receipt, digest);
    }
    return program;
  }

  private async build(environment: string, wheel: string, progress: vscode.Progress<{ message: string }>) {
    const storage = this.context.globalStorageUri.fsPath;
    await mkdir(storage, { recursive: true });
    await checkMachine(storage);
    // Named from the working folder, because uv splits this option at spaces.
    await copyFile(join(dirname(wheel), TESTED_VERSIONS), join(storage, TESTED_VERSIONS));
    const wanted = ["--only-binary", ":all:", "--constraint", TESTED_VERSIONS, wheel];
    const python = executable(environment, "python");
    const hasUv = await this.succeeds("uv", "--version");
    const create = hasUv
      ? ["uv", "venv", "--clear", "--no-project", "--python", ALLOWED_PYTHONS, environment]
      : [await this.findPython(), "-m", "venv", "--clear", environment];
    const install = hasUv
      ? ["uv", "pip", "install", "--python", python, ...wanted]
      : [python, "-m", "pip", "install", ...wanted];
    const step = async (command: string[], failure: string, cure: string) => {
      const output = await this.run(command, (line) => progress.report({ message: line }));
      if (output !== undefined) {
        throw new Error(`${failure} (${lastLine(output)}). ${cure}`);
      }
    };
    await step(create, "A Python environment could not be made", "Install uv, or on Debian and Ubuntu python3-venv.");
    await step(install, "Sayso's libraries could not be installed", '"Sayso: Show Log" has the whole message.');
  }

  private async findPython(): Promise<string> {
    for (const python of PYTHONS) {
      if (await this.succeeds(python, "-c", IS_ALLOWED)) {
        return python;
      }
    }
    throw new Error(NO_PYTHON);
  }

  private async succeeds(...command: string[]): Promise<boolean> {
    return (await this.run(command)) === undefined;
  }

  /** Resolves to the command's complaint if it fails. */
  private run([program, ...args]: string[], report?: (line: string) => void): Promise<string | undefined> {
    return new Promise((resolve) => {
      const options = { cwd: this.context.globalStorageUri.fsPath, env: processEnvironment(), maxBuffer: Infinity };
      const child = execFile(program, args, options, (error, stdout, stderr) =>
        resolve(error ? stderr || stdout || error.message : undefined),
      );
      for (const stream of [child.stdout, child.stderr]) {
        stream?.on("data", (text: string) => {
          this.log.info(text.trimEnd());
          report?.(lastLine(text));
        });
      }
    });
  }
}

function existing(path: string, cure: string): string {
  if (!existsSync(path)) {
    throw new Error(`There is no program at ${path}. ${cure}`);
  }
  return path;
}

function executable(environment: string, name: string): string {
  return process.platform === "win32" ? join(environment, "Scripts", `${name}.exe`) : join(environment, "bin", name);
}
