import re
import subprocess
from pathlib import Path

from program import ENVIRONMENT, NERODE, ROOT


def test_the_pages_commands_run():
    page = (ROOT / "docs/getting-started.md").read_text()
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
    environment = {**ENVIRONMENT, "PATH": f"{Path(NERODE).parent}:{ENVIRONMENT['PATH']}"}
    printed = subprocess.check_output(["bash", "-ec", script], env=environment, text=True)
    on_test, on_target, _ = re.findall(r"^accuracy: (.*)", printed, re.MULTILINE)
    assert min(float(on_test), float(on_target)) > 0.99
    assert len(Path("answers.txt").read_text().split()) == 1800
