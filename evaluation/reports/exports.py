"""Runs as JSON, CSV, LaTeX, Markdown, SVG and TREC runs."""

import json
from collections.abc import Iterator
from typing import Any

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from corpus.core.files.csv_writer import write_csv
from evaluation.core.reports import tables
from evaluation.core.reports.published import PUBLISHED
from evaluation.models import Result
from evaluation.reports import dashboards, labels
from evaluation.services.runs import RunView
from linguistics.messages import message

MEDIA = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "tex": "application/x-tex; charset=utf-8",
    "svg": "image/svg+xml",
    "trec": "text/plain; charset=utf-8",
}
CSV_COLUMNS = (
    *("run", "kind", "dataset", "origin", "lang", "system", "slice", "items"),
    *("measure", "value", "low", "high", "paper_on_other_data", "warning"),
)


def as_json(view: RunView) -> dict[str, Any]:
    """Returns a run with its provenance, warnings and results, as the API gives it."""
    run = view.run
    return {
        "id": run.pk,
        "kind": run.kind,
        "created_at": run.created_at.isoformat(),
        "code_version": run.code_version,
        "terminology": run.terminology,
        "corpora": list(view.corpora.values()),
        "settings": run.settings,
        "seed": run.seed,
        "warnings": warnings(view),
        "results": [
            {
                "id": result.pk,
                "dataset": result.dataset,
                "gold": result.gold,
                "lang": result.lang,
                "system": result.system,
                "slice": result.slice,
                "items": result.size,
                "measures": {name: figure._asdict() for name, figure in result.figures.items()},
                "paper_on_other_data": _published(result),
            }
            for result in view.results
        ],
    }


def problems(view: RunView) -> list[str]:
    """What was not measured, and why."""
    lines = [
        ": ".join(filter(None, (labels.full_label(result), _(result.problem))))
        for result in view.problems
    ]
    return list(dict.fromkeys(lines))


def warnings(view: RunView) -> list[str]:
    """Lists what a run lacked or could not measure, and the warnings on its data."""
    on_data = (warning for result in view.results for warning in view.warnings_on(result))
    needs = [] if view.results or view.problems else [str(labels.NEEDS[view.kind])]
    return [*needs, *problems(view), *dict.fromkeys(on_data)]


def as_markdown(view: RunView) -> str:
    """Writes a run's tables in Markdown, without those that only spell out a curve."""
    run, panels = view.run, dashboards.exported_panels(view)
    return "\n".join(
        [
            f"### {labels.label(run.kind)}\n",
            f"{_provenance(view)}\n",
            *(tables.as_markdown(p.table, str(labels.PAPER)) for p in panels if not p.folded),
        ]
    )


def download(view: RunView, format: str, panel: int | None = None) -> HttpResponse:
    """Returns a run as a file. `panel` picks a table or chart by its place, from 1."""
    name = f"{view.kind}-run-{view.run.pk}"
    if format == "json":
        return _file(json.dumps(as_json(view), indent=1, allow_nan=False), name, format)
    if format == "csv":
        return _file(write_csv([CSV_COLUMNS, *_rows(view)]), name, format)
    panels = dashboards.exported_panels(view)
    if panel:
        panels, name = panels[panel - 1 : panel], f"{name}-{panel}"
    if format == "tex" and panels:
        latex = (tables.as_latex(one.table, str(labels.PAPER)) for one in panels)
        return _file("\n".join([f"% {_provenance(view)}", *latex]), name, format)
    if format == "svg" and panel and panels and (chart := panels[0].chart):
        # A chart draws none of the papers' figures.
        note = panels[0].table.note.replace(f" * {labels.PAPER_NOTES.get(view.kind)}", "")
        return _file(chart.captioned(f"{note} {_provenance(view)}"), name, format)
    raise Http404(_("This run has no such table or chart."))


def download_trec_run(result: Result) -> HttpResponse:
    """Returns the TREC run on which a retrieval result was measured, as a file."""
    if "map" not in result.measured:
        raise Http404(_("Only a retrieval result has a TREC run."))
    return _file(result.trec_run, f"{result.system}-{result.pk}", "trec")


def _provenance(view: RunView) -> str:
    run = view.run
    return message(
        "Run {number}, {date}, code {code}, terminology {terminology}, seed {seed}.",
        number=run.pk,
        date=f"{run.created_at:%Y-%m-%d}",
        code=run.code_version,
        terminology=run.terminology["version"][:12],
        seed=run.seed,
    )


def _published(result: Result) -> dict[str, float]:
    return PUBLISHED[result.kind].get((result.lang, result.system, result.slice), {})


def _rows(view: RunView) -> Iterator[list[object]]:
    for result in view.results:
        about = [view.run.pk, view.run.kind, result.dataset, result.gold.get("origin", "")]
        about += [result.lang, result.system, result.slice, result.size]
        warning = " ".join(view.warnings_on(result))
        for name, figure in result.figures.items():
            numbers = (tables.UNDEFINED if number is None else number for number in figure)
            yield [*about, name, *numbers, _published(result).get(name, ""), warning]


def _file(content: str | bytes, name: str, format: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{name}.{format}")
    return HttpResponse(content, MEDIA[format], headers={"Content-Disposition": disposition})
