"""Toy models, trained through the real OpenNMT-py and fairseq, learn what they are shown.

They run on this machine's GPU if it has one.
"""

import math
import random
import sys
from dataclasses import replace
from itertools import product
from types import SimpleNamespace

import pytest

from corpus import lines
from corpus.errors import InputError
from corpus.tasks import segmentation
from models import engine, stage, toolkit
from models.engine import MAX_TOKENS, Decoding, Training
from models.nbest import NO_ANSWER
from morphloom import machine
from tests import toys

UPDATES, EVERY = 240, 40
DEVICE = "cuda" if machine.gpus() else "cpu"


def language(consonants, suffixes):
    """Each stem of one or two syllables with each suffix, as source and target lines."""
    syllables = [consonant + vowel for consonant in consonants for vowel in "aiu"]
    stems = [*syllables, *map("".join, product(syllables, repeat=2))]
    pairs = [(lines.spell("".join(w)), segmentation.encode(w)) for w in product(stems, suffixes)]
    random.Random(0).shuffle(pairs)
    return pairs


WORDS = language("ptkm", ["n", "so", "ler"])
DEV, TEST, TRAIN = WORDS[:40], WORDS[40:80], WORDS[80:]
AWKWARD = ["", "ж ŋ 語 %20", lines.spell("pa" * (MAX_TOKENS // 2)), lines.spell("pa" * MAX_TOKENS)]


@pytest.fixture(scope="module", params=["opennmt", "fairseq"])
def name(request, toolkits_python):
    # The engines only build command lines, and find the toolkits beside this interpreter.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "executable", toolkits_python)
        yield request.param


def training(folder, train, dev, options, parent=None):
    data, work, model = (folder / f"the {part}" for part in ("data", "work", "model"))
    for made in (data, work, model):
        made.mkdir()
    lines.write_pairs(train, data / "train")
    lines.write_pairs(dev, data / "dev")
    return Training(data, work, model, options, device=DEVICE, parent=parent)


def answers(name, model, sources):
    return stage.answer(engine.load(name), Decoding(model, toys.DECODE[name], DEVICE), sources)


def share_right(pairs, found):
    return sum(t == best.tokens for (_, t), (best, *_) in zip(pairs, found, strict=True)) / len(
        pairs
    )


def history(model):
    """Each validation's update, and its accuracy on dev."""
    return [(int(n), float(right)) for n, right in map(str.split, lines.read(model / "dev.tsv"))]


@pytest.fixture(scope="module")
def trained(name, tmp_path_factory):
    """A model whose training was interrupted at its third validation, and then started again."""
    options = toys.options(name, UPDATES, EVERY)
    job = training(tmp_path_factory.mktemp(name), TRAIN, DEV, options)
    validated = toolkit.Progress.validated

    def interrupt(progress, accuracy):
        validated(progress, accuracy)
        if progress.update == 3 * EVERY:
            raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(toolkit.Progress, "validated", interrupt)
        engine.load(name).train(job)
    engine.load(name).train(job)
    sources = [source for source, _ in TEST + TRAIN]
    found = answers(name, job.model, [*AWKWARD, *sources, sources[0]])
    awkward, usual = found[: len(AWKWARD)], found[len(AWKWARD) : -1]
    return SimpleNamespace(
        work=job.work,
        model=job.model,
        awkward=awkward,
        usual=usual,
        test=usual[: len(TEST)],
        repeat=found[-1],
    )


def test_it_segments_words_that_it_never_saw(trained):
    assert share_right(TEST, trained.test) >= 0.9


def test_training_resumes_from_its_last_checkpoint(trained):
    updates = [update for update, _ in history(trained.model)]
    assert updates.count(EVERY) == updates.count(2 * EVERY) == 1
    assert sorted(set(updates)) == list(range(EVERY, UPDATES + 1, EVERY))


def test_only_the_best_and_the_latest_checkpoints_are_kept_while_training(trained):
    assert 0 < len(list(trained.work.glob("*.pt"))) <= 3 < UPDATES // EVERY


def test_an_nbest_list_holds_distinct_outputs_with_the_likeliest_first(trained):
    for hypotheses in trained.test:
        scores, outputs = zip(*hypotheses, strict=True)
        assert len(set(outputs)) == 3
        assert list(scores) == sorted(scores, reverse=True)
        assert sum(map(math.exp, scores)) < 1.001


def test_the_search_does_not_settle_for_unlikely_outputs_that_end_sooner(trained):
    assert min(best.score for best, *_ in trained.usual) > math.log(0.05)


def test_a_repeated_ngram_can_be_forbidden(name, trained):
    option = {"fairseq": "no-repeat-ngram-size", "opennmt": "block_ngram_repeat"}[name]
    pairs = zip(TRAIN, trained.usual[len(TEST) :], strict=True)
    doubled = [s for (s, t), (best, *_) in pairs if t == best.tokens and t[:3] == t[4:7]]
    job = Decoding(trained.model, toys.DECODE[name] | {option: 2}, DEVICE)
    found = [best.tokens for best, *_ in stage.answer(engine.load(name), job, doubled)]
    assert doubled
    assert not any(tokens[:3] == tokens[4:7] for tokens in found)


def test_every_line_gets_one_answer_in_its_place(trained):
    empty, unseen, longest, too_long = trained.awkward
    assert empty == too_long == [NO_ANSWER]
    assert unseen[0].tokens
    assert longest[0].tokens
    assert trained.repeat == trained.test[0]


def test_forcing_an_output_gives_the_score_that_decoding_gave_it(name, trained):
    decoded = [(s, h) for (s, _), found in zip(TEST, trained.test, strict=True) for h in found]
    decoded = [(source, h) for source, h in decoded if "<" not in h.tokens]
    source = TEST[0][0]
    pairs = [(source, ""), (source, "ж ! ŋ"), *((s, h.tokens) for s, h in decoded)]
    forced = stage.force(engine.load(name), Decoding(trained.model, device=DEVICE), pairs)
    empty, unseen, *scores = (hypothesis.score for (hypothesis,) in forced)
    assert scores == pytest.approx([h.score for _, h in decoded], abs=0.01)
    assert empty == -math.inf
    assert -math.inf < unseen < -10


def test_a_model_starts_from_another_and_gains_tokens(name, trained, tmp_path):
    # These words have a new letter, z, and lack one of the first model's, m.
    words = language("ptkz", ["n", "so", "ler"])
    new = [pair for pair in words if "z" in pair[0]][:40]
    train = [pair for pair in words if pair not in new]
    job = training(tmp_path, train, new, toys.options(name, 60, 20), trained.model)
    engine.load(name).train(replace(job, options=job.options | toys.GENTLY[name]))
    old = [pair for pair in WORDS if "m" in pair[0]][:40]
    found = answers(name, job.model, [source for source, _ in new + old])
    assert share_right(new, found[: len(new)]) >= 0.8
    assert any("m" in h.tokens for hypotheses in found[len(new) :] for h in hypotheses)
    assert [update for update, _ in history(job.model)] == [20, 40, 60]


def test_training_stops_when_dev_worsens_and_keeps_the_best_checkpoint(name, trained, tmp_path):
    # Training on uncut words unlearns what dev asks for.
    uncut = [(source, source) for source, _ in TRAIN]
    options = toys.options(name, 400, 2, patience=8) | toys.GENTLY[name]
    job = training(tmp_path, uncut, DEV, options, trained.model)
    engine.load(name).train(job)
    updates, accuracies = zip(*history(job.model), strict=True)
    assert updates[-1] < 100
    assert accuracies[-1] < max(accuracies) - 30
    kept = 100 * share_right(DEV, answers(name, job.model, [source for source, _ in DEV]))
    assert kept == pytest.approx(max(accuracies), abs=10)


def test_a_job_for_cuda_stops_without_a_gpu(name, tmp_path, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    job = training(tmp_path, TRAIN, DEV, toys.options(name, 2, 1))
    with pytest.raises(InputError, match="finds no working GPU"):
        engine.load(name).train(replace(job, device="cuda"))
