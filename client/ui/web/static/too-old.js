// Tells a browser that can't run the page so. This file keeps to what the oldest browsers can read.
// The page needs Chromium 79, Safari 15.4 or Firefox 98, the first to pass both of these checks.

if (!(window.HTMLDialogElement && window.CSS && CSS.supports("width", "min(1px, 1em)"))) {
  document.getElementsByTagName("html")[0].className = "too-old";
  document.getElementsByTagName("p")[0].removeAttribute("hidden");
}
