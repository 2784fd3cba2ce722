// A double click must send a form once. The second request would conflict with the first, or
// insert a second row.
{
  // After this time a form can be sent again, because the user may have stopped the request.
  const RESUBMIT_DELAY_MILLIS = 2000;
  const submitTimes = new WeakMap();

  // After a fast response, the second click lands on the next page, possibly on another button.
  addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest?.("form button")) {
      event.preventDefault();
    }
  }, true);

  // The Enter key can also repeat a submit while the first request is pending.
  addEventListener("submit", (event) => {
    if (event.timeStamp - submitTimes.get(event.target) < RESUBMIT_DELAY_MILLIS) {
      event.preventDefault();
    } else {
      submitTimes.set(event.target, event.timeStamp);
    }
  }, true);
}
