"""The correspondence table and the house rules. Every member sees them; reviewers change them."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from antikva import downloads
from antikva.input_errors import describe
from antikva.learning import correspondences, previews, ranking, rules, uploads
from antikva.learning.forms import HouseRulesForm, RuleForm
from antikva.learning.models import CorrespondenceRule, Course
from antikva.learning.scopes import Scope
from antikva.projects.access import Request, get_project
from antikva.projects.models import Project, Role
from normalizer.errors import InputError
from normalizer.knowledge import Pair, Rule
from normalizer.letters import key

ROWS_ON_A_PAGE = 50
CHANGES_SHOWN = 200


def _scope(request: Request, project_id: int, role: Role) -> tuple[Project, Scope]:
    project = get_project(request.user, project_id, role)
    return project, Scope.named(project, request.GET.get("scope", ""))


@require_safe
def table(request: Request, project_id: int) -> HttpResponse:
    project, scope = _scope(request, project_id, Role.READER)
    letters = key(request.GET.get("letters", ""))
    rows = [
        row
        for row in correspondences.table(scope)
        if (letters in key(row.original) or letters in row.modern)
        and (letters or row.rule or row.original != row.modern)
    ]
    context = {
        "project": project,
        "scope": scope,
        "page": Paginator(rows, ROWS_ON_A_PAGE).get_page(request.GET.get("page")),
        "rules": rules.reaching(scope).select_related("printer", "text", "author"),
        "form": RuleForm(),
    }
    return render(request, "learning/correspondences.html", context)


@require_safe
def preview(request: Request, project_id: int) -> HttpResponse:
    project, scope = _scope(request, project_id, Role.REVIEWER)
    form = RuleForm(request.GET)
    context: dict[str, object] = {"project": project, "scope": scope, "form": form}
    if form.is_valid():
        found = previews.preview(scope, form.rule)
        context |= {"rule": form.rule, "preview": found, "shown": found.changes[:CHANGES_SHOWN]}
    return render(request, "learning/preview.html", context)


@require_POST
def add_rule(request: Request, project_id: int) -> HttpResponse:
    _project, scope = _scope(request, project_id, Role.REVIEWER)
    form = RuleForm(request.POST)
    if form.is_valid():
        return _change(request, scope, [form.rule], set())
    return _refuse(request, scope, " ".join(map(str, next(iter(form.errors.values())))))


@require_POST
def remove_rule(request: Request, rule_id: int) -> HttpResponse:
    rule = get_object_or_404(CorrespondenceRule, pk=rule_id)
    _project, shown = _scope(request, rule.project_id, Role.REVIEWER)
    own = Scope(rule.project_id, rule.printer, rule.text)
    _change(request, own, [], {(rule.original, rule.modern)})
    return _back(shown)


@require_safe
def export_table(request: Request, project_id: int) -> HttpResponse:
    project, scope = _scope(request, project_id, Role.READER)
    title = f"{scope.text or scope.printer or project} {_('Correspondences')}"
    rows = correspondences.to_sheet(scope)
    return downloads.spreadsheet(rows, title, request.GET.get("format", ""))


@require_POST
def import_table(request: Request, project_id: int) -> HttpResponse:
    _project, scope = _scope(request, project_id, Role.REVIEWER)
    file = request.FILES.get("file")
    try:
        new, without = correspondences.from_sheet(uploads.read(file) if file else b"")
    except InputError as error:
        return _refuse(request, scope, describe(error))
    except ValidationError as error:
        return _refuse(request, scope, error.messages[0])
    return _change(request, scope, new, without)


def house_rules(request: Request, project_id: int) -> HttpResponse:
    saving = request.method == "POST"
    project = get_project(request.user, project_id, Role.REVIEWER if saving else Role.READER)
    values = HouseRulesForm.values_of(project, Course.of(project.pk))
    form = HouseRulesForm(request.POST.copy() if saving else None, initial=values)
    if form.is_valid() and _save_house_rules(project, form):
        messages.success(request, _("Saved."))
        return redirect("learning:house_rules", project.pk)
    context = {"project": project, "form": form, "values": values}
    return render(request, "learning/house_rules.html", context)


def _save_house_rules(project: Project, form: HouseRulesForm) -> bool:
    given = form.cleaned_data
    with transaction.atomic():
        course = Course.locked(project.pk)
        project.refresh_from_db()
        if (seen := form.values_of(project, course)["seen"]) != given["seen"]:
            form.data["seen"] = seen  # type: ignore[index]
            form.add_error(None, _("Someone changed these meanwhile. Saving again replaces that."))
            return False
        project.guidelines = given["guidelines"]
        project.save(update_fields=["guidelines"])
        if (course.words, course.preferred) != (given["words"], given["preferred"]):
            course.words, course.preferred = given["words"], given["preferred"]
            course.save()
            ranking.renew(Scope(project.pk))
    return True


def _change(request: Request, scope: Scope, new: list[Rule], dropped: set[Pair]) -> HttpResponse:
    with transaction.atomic():
        Course.locked(scope.project_id)
        rules.change(scope, request.user, new, dropped)
        ranking.renew(scope)
    messages.success(request, _("Undecided words are being ranked anew."))
    return _back(scope)


def _refuse(request: Request, scope: Scope, cause: str) -> HttpResponse:
    messages.error(request, f"{cause} {_('Nothing was changed.')}")
    return _back(scope)


def _back(scope: Scope) -> HttpResponse:
    return redirect(reverse("learning:table", args=[scope.project_id], query={"scope": scope.name}))
