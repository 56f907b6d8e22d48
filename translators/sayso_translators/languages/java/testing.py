"""Runs tests with Maven or Gradle. Neither remembers its failures, so those are run again with all the rest."""

from pathlib import PurePosixPath

from sayso_translators.workbench.testing import TestRun


def build_command(run: TestRun) -> list[str]:
    classes, methods = run.names[:-1] or (PurePosixPath(run.path).stem,), run.names[-1:]
    owner = "$".join(classes)
    if run.has("pom.xml"):
        chosen = ["-Dtest=" + "#".join([owner, *methods]), "-Dsurefire.failIfNoSpecifiedTests=false"]
        return ["./mvnw" if run.has("mvnw") else "mvn", "-q", "test", *(chosen if run.path else [])]
    if run.has("build.gradle") or run.has("build.gradle.kts"):
        chosen = ["--tests", ".".join([owner, *methods])]
        return ["./gradlew" if run.has("gradlew") else "gradle", "test", *(chosen if run.path else [])]
    return []
