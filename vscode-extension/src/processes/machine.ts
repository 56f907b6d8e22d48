/** Whether Sayso's libraries are built for this machine. */
import { existsSync } from "node:fs";
import { statfs } from "node:fs/promises";
import { release } from "node:os";
import { join } from "node:path";

const SUPPORTED = ["linux x64", "linux arm64", "win32 x64", "darwin arm64"];
/** The kernel of macOS 14. */
const OLDEST_DARWIN = 23;
const LEAST_FREE_GB = 1;

/** Throws one sentence before anything is downloaded into a folder. */
export async function checkMachine(folder: string): Promise<void> {
  const { platform, arch, env } = process;
  if (!SUPPORTED.includes(`${platform} ${arch}`) || (platform === "darwin" && parseInt(release()) < OLDEST_DARWIN)) {
    throw new Error(
      "Sayso needs Linux on x86-64 or Arm, Windows on x64, or macOS 14 or later on Apple silicon, " +
        `and this editor runs on ${platform} ${release()} for ${arch}.`,
    );
  }
  if (platform === "win32" && !existsSync(join(env.SystemRoot ?? "", "System32", "msvcp140.dll"))) {
    throw new Error("Sayso needs Microsoft's Visual C++ Redistributable for x64, so please install that first.");
  }
  const { bavail, bsize } = await statfs(folder);
  if (bavail * bsize < LEAST_FREE_GB * 1e9) {
    throw new Error(`Sayso's libraries need ${LEAST_FREE_GB} GB of free disk in ${folder}.`);
  }
}
