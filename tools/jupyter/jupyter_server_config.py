# Jupyter runs this file at start-up; prepare.ts copies it to where Jupyter looks.
#
# It makes up for two faults of the Deno kernel:
# - It ignores stop_on_error, so Run All goes on after an error, with the values of the run before.
# - It answers a cell that it cannot parse, or whose npm: import it cannot fetch, with "Execution
#   failed" and publishes no error, so the cell shows nothing at all.
import asyncio
import json
import os
import re
import subprocess
from collections import deque, namedtuple

from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

PACKAGE = re.compile(r"""["']((?:npm|jsr):[^"'\s]*)["']""")

# The cells of one Run All arrive in a burst, with gaps shorter than this many seconds.
BURST_GAP = 0.25

Cell = namedtuple("Cell", "message header content")


def explain(code):
    """The error to show for a cell that the kernel refused without saying why."""
    if mistake := find_mistake(code):
        return as_error(
            "SyntaxError",
            mistake,
            "This cell could not be read, so none of it ran.",
            deno(code, "run", "--no-config", os.environ["CONFUSION_LAB_ADVISE"]).stdout.strip()
            or "Look for a typing mistake. Lesson 00 has a short table of TypeScript.",
        )
    if packages := PACKAGE.findall(code):
        return as_error(
            "ImportError",
            "Could not fetch " + " or ".join(packages),
            "A package could not be fetched, so none of this cell ran.",
            "Check its name and version, and that this computer is online.",
        )
    return as_error(
        "Error",
        "Execution failed",
        "The kernel refused this cell, and did not say why.",
        "Undo your last change, or choose Kernel > Restart Kernel.",
    )


def as_error(name, cause, *advice):
    return {"ename": name, "evalue": cause, "traceback": [*advice, "", cause]}


def deno(code, *arguments):
    return subprocess.run(
        [os.environ["CONFUSION_LAB_DENO"], *arguments],
        input=code,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "NO_COLOR": "1", "RUST_BACKTRACE": "0", "RUST_LIB_BACKTRACE": "0"},
        timeout=5,
    )


def find_mistake(code):
    """Where and why the code does not parse, in the words of Deno's formatter."""
    result = deno(code, "fmt", "--no-config", "--ext=ts", "-")
    if result.returncode == 0:
        return None
    lines = result.stderr.removeprefix("error: ").splitlines()
    return "\n".join(line for line in lines if "_stdin.ts" not in line)


class StopsOnError(ZMQChannelsWebsocketConnection):
    """Hands a Deno kernel one cell at a time, so that those behind an error can be left out."""

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.cells = deque()  # the first is running

    def handle_incoming_message(self, incoming_msg):
        cell = self.at_no_risk(self.as_cell, incoming_msg)
        if cell:
            self.cells.append(cell)
        if not cell or len(self.cells) == 1:
            super().handle_incoming_message(incoming_msg)

    def handle_outgoing_message(self, stream, outgoing_msg):
        is_reply = self.cells and getattr(stream, "channel", stream) == "shell"
        reply = is_reply and self.at_no_risk(self.reply_to_cell, outgoing_msg)
        if not reply:
            return super().handle_outgoing_message(stream, outgoing_msg)
        cell = self.cells[0]
        # The error goes first, as JupyterLab stops listening to a cell once it has the reply.
        if reply.get("evalue") == "Execution failed" and not reply.get("traceback"):
            reply.update(self.at_no_risk(self.report_unread, cell) or {})
        if reply["status"] == "error" and cell.content.get("stop_on_error", True):
            return self.stop_after_burst(cell, reply, outgoing_msg)
        super().handle_outgoing_message(stream, outgoing_msg)
        self.cells.popleft()
        if self.cells:
            super().handle_incoming_message(self.cells[0].message)

    def on_kernel_restarted(self):
        self.cells.clear()
        super().on_kernel_restarted()

    def at_no_risk(self, step, argument):
        """Whatever goes wrong here, the message itself must still get through."""
        try:
            return step(argument)
        except Exception as error:
            self.log.debug("Could not follow a cell: %r", error)

    def as_cell(self, message):
        if self.subprotocol == "v1.kernel.websocket.jupyter.org":
            _, (header, _, _, content, *_) = deserialize_msg_from_ws_v1(message)
            header, content = json.loads(header), json.loads(content)
        else:
            parsed = json.loads(message)
            header, content = parsed["header"], parsed["content"]
        if header["msg_type"] == "execute_request" and self.kernel_manager.kernel_name == "deno":
            return Cell(message, header, content)

    def reply_to_cell(self, frames):
        _, (_, _, parent, _, content, *_) = self.session.feed_identities(frames)
        if json.loads(parent)["msg_id"] == self.cells[0].header["msg_id"]:
            return json.loads(content)

    def send(self, channel, kind, content, cell):
        """Sends the page a message about a cell, as if from the kernel."""
        message = self.session.msg(kind, content, parent=cell.header)
        super().handle_outgoing_message(channel, self.session.serialize(message))

    def report_unread(self, cell):
        code = cell.content["code"]
        error = explain(code)
        self.send("iopub", "error", error, cell)
        # lib/workshop/current.ts listens, in case that this was a lesson's settings.
        detail = json.dumps({"detail": code})
        event = f'void dispatchEvent(new CustomEvent("unreadablecell", {detail}))'
        self.session.send(self.channels["shell"], "execute_request", {"code": event, "silent": True})
        return error

    def stop_after_burst(self, failed, reply, frames, count=0):
        """Holds the reply back while cells still arrive, so none that follows it is left out."""
        if not self.cells or self.cells[0] is not failed:
            return
        if len(self.cells) > count:
            again = (self.stop_after_burst, failed, reply, frames, len(self.cells))
            asyncio.get_running_loop().call_later(BURST_GAP, *again)
            return
        super().handle_outgoing_message("shell", frames)
        _, *skipped = self.cells
        self.cells.clear()
        # The failed cell may be far off screen, so each skipped one repeats the cause.
        number, cause = reply.get("execution_count"), str(reply.get("evalue")).split("\n")[0]
        text = f"Not run, because cell [{number}] above stopped with an error:\n{cause}"
        for cell in skipped:
            self.send("iopub", "status", {"execution_state": "busy"}, cell)
            self.send("iopub", "stream", {"name": "stderr", "text": text}, cell)
            self.send("shell", "execute_reply", {"status": "aborted"}, cell)
            self.send("iopub", "status", {"execution_state": "idle"}, cell)


c = get_config()  # noqa: F821
c.ServerApp.kernel_websocket_connection_class = StopsOnError
# No lesson uses a language server, and the search for one runs npm at every start.
c.LanguageServerManager.autodetect = False
