"""scripts/setup.sh with the real apt-get, which gets a root of its own without any source."""

import fcntl
import os
import subprocess

import pytest
from harness import SOURCE, need, run

SCRIPT = 'source scripts/setup.sh; as_root() { "$@"; }; apt_get "$@"'


@pytest.fixture
def apt(tmp_path):
    need("apt-get")
    for folder in ("etc/apt/apt.conf.d", "etc/apt/preferences.d", "var/lib/dpkg", "var/log/apt"):
        (tmp_path / folder).mkdir(parents=True)
    for folder in ("var/lib/apt/lists", "var/cache/apt/archives"):
        (tmp_path / folder / "partial").mkdir(parents=True)
    (tmp_path / "etc/apt/sources.list").touch()
    status = tmp_path / "var/lib/dpkg/status"
    status.touch()
    (tmp_path / "apt.conf").write_text(f'Dir "{tmp_path}"; Dir::State::status "{status}";\n')
    return {"cwd": SOURCE, "env": os.environ | {"APT_CONFIG": str(tmp_path / "apt.conf")}}


@pytest.mark.parametrize(
    ("verb", "lock"), [("update", "apt/lists/lock"), ("install", "dpkg/lock-frontend")]
)
def test_it_waits_for_a_lock_but_not_for_ever(apt, tmp_path, verb, lock):
    words = ["bash", "-euc", SCRIPT, "dev", verb]
    with (tmp_path / "var/lib" / lock).open("w") as held:
        fcntl.lockf(held, fcntl.LOCK_EX)
        hasty = apt["env"] | {"PERFKIT_APT_WAIT_SECONDS": 0}
        assert "Could not get lock" in run(*words, cwd=SOURCE, env=hasty, status=1).stderr
        with subprocess.Popen(words, stderr=subprocess.PIPE, text=True, **apt) as patient:
            said = patient.stderr.readline()
            held.close()
            patient.communicate()
    assert "waiting for another program" in said
    assert patient.returncode == 0


def test_any_other_failure_is_not_waited_out(apt):
    said = run("bash", "-euc", SCRIPT, "dev", "install", "absent", status=1, **apt).stderr
    assert "Unable to locate package absent" in said
    assert "waiting" not in said
