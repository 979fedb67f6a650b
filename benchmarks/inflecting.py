"""`best` against yoyodyne, on the dev sets of two CoNLL 2018 languages. About 15 minutes.

`python -m benchmarks.inflecting`, with the `yoyodyne` command of version 0.5 on the PATH.

yoyodyne's manual suggests a pointer-generator where source and target share their letters. This is
its example configuration for one, with its example of early stopping. It is timed only up to the
epoch that did best on dev, which flatters it.
"""

import csv
import subprocess
import sys
from typing import Any

from benchmarks.project import Project, project
from corpus import lines, record
from preprocess import public

LANGUAGES = ("spanish", "persian")
SYSTEMS = ("best-quick", "best-lean")
MOST_EPOCHS = 45


def _class(path: str, **arguments: Any) -> dict[str, Any]:
    return {"class_path": path, "init_args": arguments}


def _config(files: dict[str, str]) -> dict[str, Any]:
    encoder = _class(
        "yoyodyne.models.modules.LSTMEncoder", dropout=0.3, embedding_size=300, hidden_size=100
    )
    model = _class(
        "yoyodyne.models.PointerGeneratorLSTMModel",
        source_encoder=encoder,
        features_encoder=encoder,
        decoder_dropout=0.3,
        decoder_hidden_size=100,
        embedding_size=300,
        optimizer=_class("torch.optim.Adam", lr=0.001),
    )
    stopping = _class("lightning.pytorch.callbacks.EarlyStopping", monitor="val_loss", patience=10)
    data = {"train": files["train"], "val": files["dev"], "features_col": 3, "model_dir": "peer"}
    return {
        "seed_everything": 1,
        "model": model,
        "data": data | {"batch_size": 32},
        "trainer": {
            "accelerator": "cpu",
            "max_epochs": MOST_EPOCHS,
            "check_val_every_n_epoch": 3,
            "enable_progress_bar": False,
            "callbacks": [stopping],
            # The default is TensorBoard's, wherever that is installed.
            "logger": _class("lightning.pytorch.loggers.CSVLogger", save_dir="peer"),
        },
    }


def peer(own: Project, files: dict[str, str]) -> tuple[float, float]:
    """Its best accuracy on dev, and the CPU seconds that it needed to get there."""
    own.write("peer.yaml", _config(files))
    start = record.cpu_seconds()
    command = ["yoyodyne", "fit", "--config", "peer.yaml"]
    subprocess.run(command, cwd=own.folder, check=True)
    seconds = record.cpu_seconds() - start
    log = csv.DictReader(lines.read(next(own.folder.rglob("metrics.csv"))))
    history = {int(r["epoch"]) + 1: float(r["val_accuracy"]) for r in log if r["val_accuracy"]}
    best = max(history, key=history.__getitem__)
    return 100 * history[best], seconds * best / max(history)


def main() -> None:
    for language in sys.argv[1:] or LANGUAGES:
        parts = ("train", "dev", "test")
        files = {part: str(public.fetch(f"conll2018/{language}.{part}.tsv")) for part in parts}
        systems = {f"{n}-on-dev": {"like": n, "dev_only": True} for n in SYSTEMS}
        settings = {"paradigms": files, "systems": list(systems)}
        with project({"device": "cpu", "languages": {language: settings}}) as own:
            own.write("systems/inflection.yaml", {"systems": systems})
            own.run()
            accuracy, seconds = peer(own, files)
            print(f"{language}: yoyodyne {accuracy:.1f}% of dev in {seconds:.0f} s")
            for row in own.dev_scores():
                ours = float(row["cpu_seconds"])
                print(
                    f"  {row['system']} {float(row['value']):.1f}% in {ours:.0f} s, "
                    f"{seconds / ours:.1f} times as fast"
                )


if __name__ == "__main__":
    main()
