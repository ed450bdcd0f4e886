// The cockpit in a browser. It is ES5, for a smart TV, and pulls one JPEG at a time, since MJPEG stalls on iOS.

(function () {
  "use strict";
  var PATIENCE_MS = 2500;
  var RETRY_MS = 1000;
  var canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("cockpit"));
  var pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  var form = /** @type {HTMLFormElement} */ (document.getElementById("asking"));
  var box = /** @type {HTMLInputElement} */ (document.getElementById("code"));
  var trouble = /** @type {HTMLElement} */ (document.getElementById("trouble"));
  var code = location.hash.slice(1);

  /** @param {string} why */
  function askForCode(why) {
    canvas.hidden = true;
    form.hidden = false;
    trouble.textContent = why;
    box.focus();
  }

  // The last frame must not stay up, since the GM may be trying to black it out.
  function goDark() {
    canvas.hidden = true;
    setTimeout(pull, RETRY_MS);
  }

  /** @param {Blob} jpeg */
  function show(jpeg) {
    var image = new Image();
    image.onload = image.onerror = function () {
      if (image.naturalWidth) pen.drawImage(image, 0, 0);
      canvas.hidden = !image.naturalWidth;
      URL.revokeObjectURL(image.src);
      pull();
    };
    image.src = URL.createObjectURL(jpeg);
  }

  function pull() {
    var request = new XMLHttpRequest();
    request.open("GET", "/frame");
    request.setRequestHeader("X-Key", code);
    request.responseType = "blob";
    request.timeout = PATIENCE_MS;
    request.onerror = request.ontimeout = goDark;
    request.onload = function () {
      if (request.status === 200) show(request.response);
      else if (request.status === 403) askForCode("That is not the code, or the GM has turned this off.");
      else if (request.status === 429) askForCode("Too many wrong codes have been tried. Wait a few seconds.");
      else goDark();
    };
    request.send();
  }

  form.onsubmit = function (event) {
    event.preventDefault();
    code = box.value.replace(/[^a-z0-9]/gi, "");
    // A reload keeps it.
    location.replace("#" + code);
    form.hidden = true;
    pull();
  };
  canvas.onclick = function () {
    if (document.documentElement.requestFullscreen) document.documentElement.requestFullscreen();
  };
  if (code) pull();
  else askForCode("");
})();
