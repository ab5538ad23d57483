"""Uses the installed Flatpak, on a display and a session bus of its own.

Usage: try-installed.py APPLICATION_ID WORK_FOLDER
"""

import json
import re
import subprocess
import sys
from pathlib import Path

from outside import open_window, read_screen

RUN = ["flatpak", "run", "--user", "--no-documents-portal", "--env=G_DEBUG=fatal-warnings"]
CHINESE = re.compile("[\u4e00-\u9fff]")


def assert_ungranted(command: list[str]) -> None:
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1 and "--filesystem" in done.stderr, done.stderr


def try_command_line(app: str, work: Path) -> None:
    cli = [*RUN, "--command=counterweight-cli"]
    evaluate = ["evaluate", "sample:mlc-churn", "--model", "forest", "--json"]
    area = json.loads(subprocess.check_output([*cli, app, *evaluate]))["metrics"]["roc_auc"]
    assert area > 0.85, area
    print(f"A forest on the command line has an ROC AUC of {area:.3f}.")

    inspect = ["inspect", str(work / "source/data/samples/two-columns.csv")]
    assert_ungranted([*cli, app, *inspect])
    subprocess.check_output([*cli, f"--filesystem={work}:ro", app, *inspect])
    print("It reads a file only when granted it.")

    export = ["resample", "sample:two-columns", "--output"]
    for folder in [work, Path.home(), Path("/tmp"), Path("/var/tmp")]:
        assert_ungranted([*cli, app, *export, str(folder / "out.csv")])
    subprocess.check_output([*cli, f"--filesystem={work}", app, *export, str(work / "out.csv")])
    assert (work / "out.csv").exists()
    print("It writes a file only where it will stay.")


def try_formats(app: str, work: Path) -> None:
    def run(*arguments: str | Path) -> bytes:
        return subprocess.check_output(
            [*RUN, "--command=counterweight-cli", f"--filesystem={work}", app, *arguments])

    workbook, model, scored = work / "table.xlsx", work / "table.cwmodel", work / "scored.csv"
    run("resample", "sample:two-columns", "--output", workbook)
    assert json.loads(run("inspect", workbook, "--json"))["classes"] == {"ok": 1520, "fraud": 80}
    cases = json.loads(run("inspect", work / "source/tests/fuzz/corpus/cases.sav", "--json"))
    assert cases["classes"] == {"No": 2, "Yes, late": 2}
    run("export", workbook, "--model", "forest", "--output", model)
    run("predict", model, "--new", workbook, "--output", scored)
    lines = scored.read_text().splitlines()
    assert "cw_score" in lines[0] and len(lines) == 1601
    print("It reads a workbook and an SPSS file, exports a model, and scores with that.")


def try_opening(app: str, work: Path, file: str, shown: str) -> None:
    with open_window([*RUN, f"--filesystem={work}:ro", app, str(work / file)], app):
        assert any(shown in node.name for node in read_screen()), file
    print(f"The window opens {Path(file).name}.")


def read_window(app: str, work: Path, language: str) -> set[str]:
    command = [*RUN, f"--env=LANGUAGE={language}", app, "sample:two-columns"]
    with open_window(command, app) as window:
        window.set("page", "decision")
        subprocess.check_call(["import", "-window", "root", work / f"window-{language}.png"])
        return {node.name for node in read_screen()}


def main(app: str, work: Path) -> None:
    try_command_line(app, work)
    try_formats(app, work)
    try_opening(app, work, "table.xlsx", "1,600 rows")
    try_opening(app, work, "source/tests/fuzz/corpus/cases.sav", "Yes, late")
    try_opening(app, work, "table.cwmodel", "Exported model")
    assert {"Decision", "ROC", "Total cost"} <= read_window(app, work, "en")
    print("The window opens on a sample.")
    traditional, simplified = (
        set(filter(CHINESE.search, read_window(app, work, language)))
        for language in ["zh_TW", "zh_CN"])
    assert traditional - simplified and simplified - traditional
    print(f"It shows {len(traditional)} texts in Traditional Chinese, "
          f"and {len(simplified)} in Simplified.")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
