"""Each page's query is its URL."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from antikva import charts, downloads
from antikva.catalogue import entries
from antikva.input_errors import describe
from antikva.projects.access import Request, get_project
from antikva.search import forms, results
from antikva.search.concordance import Concordance
from antikva.search.corpus import Corpus
from antikva.search.frequencies import FrequencyList
from antikva.search.variants import Variants
from normalizer.errors import InputError

HITS_PER_PAGE = 40
WORDS_PER_PAGE = 100

# What to add to the page, or a file to send instead.
Answer = dict[str, Any] | HttpResponse


def _page[Form: forms.QueryForm](
    request: Request,
    project_id: int,
    template: str,
    form: Form,
    answer: Callable[[Request, Form, Corpus], Answer],
) -> HttpResponse:
    project = get_project(request.user, project_id)
    listed = [entry for entry in entries.listed(project) if entry.texts]
    context: dict[str, Any] = {
        "project": project,
        "filter": form,
        "carried": None,
        "selects": form.selects(listed),
    }
    context["unready"] = sum(not text.is_ready for entry in listed for text in entry.texts)
    context["hits"] = reverse("search:concordance", args=[project.pk])
    if form.is_valid():
        context["carried"] = form.modern_words()
        corpus = form.corpus(project, listed)
        context["words"] = int(corpus.sizes.sum())
        context["prints"] = len({part.entry for part in corpus.parts})
        try:
            found = answer(request, form, corpus)
        except ValidationError as error:
            form.add_error(None, error)
        except InputError as error:
            form.add_error(None, describe(error))
        else:
            if isinstance(found, HttpResponse):
                return found
            context |= found
    return render(request, template, context)


def _paged(request: Request, rows: Any, size: int) -> dict[str, Any]:
    return {"page": Paginator(rows, size).get_page(request.GET.get("page"))}


@require_safe
def concordance(request: Request, project_id: int) -> HttpResponse:
    form = forms.ConcordanceForm(request.GET)
    return _page(request, project_id, "search/concordance.html", form, _hits)


def _hits(request: Request, form: forms.ConcordanceForm, corpus: Corpus) -> Answer:
    if not form.query:
        return {}
    hits = Concordance(corpus, form.find(corpus), len(form.query), form.cleaned_data["order"])
    if kind := request.GET.get("download"):
        rows = results.concordance_rows(hits, request.build_absolute_uri("/").rstrip("/"))
        return downloads.spreadsheet(rows, f"{_('Concordance')} {form.cleaned_data['q']}", kind)
    return _paged(request, hits, HITS_PER_PAGE)


@require_safe
def variants(request: Request, project_id: int) -> HttpResponse:
    form = forms.VariantsForm(request.GET)
    return _page(request, project_id, "search/variants.html", form, _variants)


def _variants(request: Request, form: forms.VariantsForm, corpus: Corpus) -> Answer:
    asked, facet = form.cleaned_data, form.cleaned_data["by"] or "printer"
    if not asked["q"]:
        return {}
    if form.letters:
        found = Variants.of_letters(corpus, form.letters)
    else:
        found = Variants.of_words(corpus, form.find(corpus), len(form.query))
    if kind := request.GET.get("download"):
        title = f"{_('Variants')} {asked['q']}"
        return downloads.spreadsheet(results.variant_rows(found, facet), title, kind)
    drawn = [results.variant_chart(found, name) for name in ("year", facet)]
    if name := request.GET.get("csv"):
        return charts.download(drawn, name)
    paged = _paged(request, found, WORDS_PER_PAGE)
    rows = [(variant, form.query_for(variant.spelling)) for variant in paged["page"]]
    return {"charts": drawn, "total": found.total, "rows": rows, **paged}


@require_safe
def frequencies(request: Request, project_id: int) -> HttpResponse:
    form = forms.FrequencyForm(request.GET)
    return _page(request, project_id, "search/frequencies.html", form, _frequencies)


def _frequencies(request: Request, form: forms.FrequencyForm, corpus: Corpus) -> Answer:
    asked = form.cleaned_data
    column = "lemma" if asked["layer"] == "lemma" else "cased" if asked["case"] else "term"
    words = FrequencyList(corpus, form.find(corpus), column, alphabetical=bool(asked["sort"]))
    if kind := request.GET.get("download"):
        return downloads.spreadsheet(results.frequency_rows(words), _("Frequencies"), kind)
    return _paged(request, words, WORDS_PER_PAGE)


@require_safe
def glossary(request: Request, project_id: int) -> HttpResponse:
    form = forms.WordsForm(request.GET)
    return _page(request, project_id, "search/glossary.html", form, _glossary)


def _glossary(request: Request, form: forms.WordsForm, corpus: Corpus) -> Answer:
    column = "cased" if form.cleaned_data["case"] else "term"
    words = FrequencyList(corpus, form.find(corpus), column, alphabetical=True, with_spellings=True)
    if kind := request.GET.get("download"):
        return downloads.spreadsheet(results.glossary_rows(words), _("Glossary"), kind)
    return _paged(request, words, WORDS_PER_PAGE)
