import shutil
import subprocess
import sys
import zipfile

import simdom

FOLDERS = {"simdom": "simdom", "sitepacks": "simdom/sitepacks"}


def test_the_wheel_holds_every_file_and_runs(root, tmp_path):
    source = tmp_path / "source"
    for folder in FOLDERS:
        shutil.copytree(
            root / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for file in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(root / file, source)
    expected = {
        f"{place}/{file.relative_to(source / folder).as_posix()}"
        for folder, place in FOLDERS.items()
        for file in (source / folder).rglob("*")
        if file.is_file()
    }
    # This makes the source distribution, and the wheel from that.
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, source]
    subprocess.run(build, check=True)
    with zipfile.ZipFile(tmp_path / f"simdom-{simdom.__version__}-py3-none-any.whl") as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
        wheel.extractall(tmp_path / "installed")

    code = "import simdom; print(simdom.packs(), simdom.pack.locate.locate('shop'))"
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path / "installed")
    assert output.decode().strip() == f"{simdom.packs()} {tmp_path}/installed/simdom/sitepacks/shop"
