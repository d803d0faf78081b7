// The first script of a page, and the only one that runs in a browser that is too old. So it is not
// bundled, and keeps to the oldest syntax.
(function () {
  try {
    new RegExp("(?<=a)"); // Safari 16.4 is the first that can read the other scripts
    self.confusionMayRun = !![].findLast && CSS.supports("height", "1dvh");
  } catch (_error) { /* It is too old. */ }
  if (self.confusionMayRun) return;

  const notice = document.createElement("p");
  notice.className = "notice";
  notice.id = "too-old";
  notice.textContent = "This browser is too old to run anything here. You can still read the " +
    "lessons, see each cell's output, and take the quizzes. For the rest, use Safari 16.4, " +
    "Chrome 111, Firefox 111 or a later one.";
  const place = document.querySelector("body > main") || document.body;
  place.insertBefore(notice, place.firstChild);
  const waiting = document.getElementById("not-started");
  if (waiting) waiting.parentNode.removeChild(waiting);
})();
