"""The links to MeSH: an artefact that is built after the lexicon, as its second layer."""

from dataclasses import replace
from pathlib import Path

from django.utils.translation import gettext_noop

from jobs.running import Run
from jobs.stages import SIMPLEMMA, Input, Stage
from terminology import lexicon
from terminology.core.layers import Linker, LinkLayer, outside_records

# Raise it whenever the same proposals would be stored or filed differently.
FORMAT = 1
STAGE = Stage(lexicon.LINKS, FORMAT, (lexicon.STAGE.artefact, SIMPLEMMA))


def refresh(run: Run, linker: Linker, linker_format: int) -> None:
    """Links the other vocabularies again if the lexicon or the linker has changed.

    The linker needs an annotator, and so is handed down from above.
    """

    def build(folder: Path) -> None:
        run.progress(0, 0, gettext_noop("Linking vocabularies"))
        known = lexicon.imported()
        (folder / "stamp").write_text(known.stamp)
        outside = outside_records(known.folder) if known.folder else ()
        LinkLayer.build(outside, known.thesaurus, known.gazetteer, linker, folder)

    replace(STAGE, inputs=(*STAGE.inputs, Input("linker", lambda: linker_format))).ensure(build)
