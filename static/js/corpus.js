// The catalogue's change in bulk, and queries whose URLs hold only what was asked.

for (const form of document.querySelectorAll("[data-query]")) {
  form.addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of [...formData]) if (value === "") formData.delete(name);
  });
}

const field = document.querySelector("#bulk #field");

function showChosenField() {
  for (const each of document.querySelectorAll("[data-field]")) each.hidden = each.dataset.field !== field.value;
}

if (field) {
  field.addEventListener("change", showChosenField);
  addEventListener("pageshow", showChosenField);
}

const query = document.getElementById("id_q");
if (query && !location.search) query.focus();
