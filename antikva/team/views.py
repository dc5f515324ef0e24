from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from antikva.projects.access import Request, get_project
from antikva.projects.models import Role
from antikva.team import review, stages
from antikva.team.forms import AssignmentForm, BoardFilter, MoveForm
from antikva.team.models import Assignment
from antikva.texts.access import get_text

TEXTS_ON_A_PAGE = 150
FINDINGS_ON_A_PAGE = 50


def board(request: Request, project_id: int) -> HttpResponse:
    assigning = request.method == "POST"
    project = get_project(request.user, project_id, Role.ADMIN if assigning else Role.READER)
    form = AssignmentForm(project, request.POST if assigning else None)
    if form.is_valid():
        form.save()
        return redirect(request.get_full_path())
    chosen = BoardFilter(project, request.GET)
    assignments = Assignment.objects.select_related("member__user").order_by("start", "pk")
    texts = chosen.texts().prefetch_related(Prefetch("assignments", assignments)).order_by("pk")
    context = {
        "project": project,
        "form": form,
        "filter": chosen,
        "has_texts": project.texts.visible().exists(),
        "page": Paginator(texts, TEXTS_ON_A_PAGE).get_page(request.GET.get("page")),
        "ticked": [int(pk) for pk in request.POST.getlist("texts") if pk.isdecimal()],
    }
    return render(request, "team/board.html", context)


@require_POST
def unassign(request: Request, assignment_id: int) -> HttpResponse:
    assignment = get_object_or_404(Assignment, pk=assignment_id)
    text = get_text(request.user, assignment.text_id, Role.ADMIN)
    assignment.delete()
    return redirect(reverse("team:board", args=[text.project_id], query=request.GET))


@require_safe
def review_text(request: Request, text_id: int) -> HttpResponse:
    text = get_text(request.user, text_id)
    findings = review.findings(text)
    lists = {name: Paginator(rows, FINDINGS_ON_A_PAGE) for name, rows in findings.items()}
    shown = asked if (asked := request.GET.get("list", "")) in lists else "overrides"
    page = lists[shown].get_page(request.GET.get("page"))
    context = {
        "project": text.project,
        "text": text,
        "moves": stages.open_moves(text),
        "history": text.stage_changes.select_related("author").order_by("-pk"),
        "lists": lists,
        "shown": shown,
        "page": page,
    }
    if shown in ("overrides", "uncertain"):
        context["units"] = review.in_context(text, list(page))
    return render(request, "team/review.html", context)


@require_POST
def move(request: Request, text_id: int) -> HttpResponse:
    text = get_text(request.user, text_id, Role.EDITOR)
    form = MoveForm(request.POST)
    if not (form.is_valid() and stages.make(text=text, by=request.user, **form.cleaned_data)):
        messages.error(request, _("The text has moved on since you opened this page."))
    return redirect("team:review", text.pk)
