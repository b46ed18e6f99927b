// Files can be dropped anywhere on a page that imports them.

const uploadForm = () => document.querySelector("[data-upload]");
const carriesFiles = (event) => uploadForm() && event.dataTransfer.types.includes("Files");

document.addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  uploadForm().classList.add("dragging");
  uploadForm().closest("details")?.setAttribute("open", "");
});

document.addEventListener("dragleave", () => uploadForm()?.classList.remove("dragging"));

document.addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  const form = uploadForm();
  form.classList.remove("dragging");
  form.elements.files.files = event.dataTransfer.files;
  form.requestSubmit();
});

// A browser that is refused in mid-upload may show only a broken connection, so it is told first.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.upload) return;
  const files = [...form.elements.files.files];
  const size = files.reduce((total, file) => total + file.size, form.elements.text.value.length);
  const limit = Number(form.dataset.upload);
  const tooLarge = size > limit;
  form.querySelector("[role=status]").textContent = tooLarge
    ? `That is over the limit of ${limit / 2 ** 20} MB. Zip the files, or send them in parts.`
    : "Sending…";
  if (tooLarge) event.preventDefault();
  else form.querySelector("button").disabled = true;
});

// The Back button brings the form back as it was left.
addEventListener("pageshow", () => {
  const form = uploadForm();
  if (!form) return;
  form.querySelector("button").disabled = false;
  form.querySelector("[role=status]").textContent = "";
});
