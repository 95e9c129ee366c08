"""What the dialects share."""

from itertools import count

from . import engine
from .replies import RefusalError


class Dialect:
    # What a user adds to the server's address.
    base = ""
    # What applies where a request leaves a field out.
    defaults = engine.Sampler()

    def __init__(self, model="table"):
        self.model = model
        self.own_seeds = count()
        self.admit = lambda request: None

    def routes(self):
        raise NotImplementedError

    def error(self, status, message):
        kind = "invalid_request_error" if status < 500 else "server_error"
        return {"error": {"message": message, "type": kind, "param": None, "code": None}}

    def check_model(self, request):
        if request.body.get("model") != self.model:
            raise RefusalError(404, f"The model `{request.body.get('model')}` does not exist.")

    def begin(self, request, prompt, sampling):
        """Marks the request as one that runs the model, which is when it may be given a fault."""
        request.prompt, request.sampler = prompt, self.defaults.overridden_by(sampling)
        self.admit(request)

    def write(self, request, length, seed, alternatives, **options):
        seed = next(self.own_seeds) if seed is None else seed
        request.written = engine.write(request.prompt, request.sampler, length, seed, alternatives, **options)
        return request.fault.steps(request.written) if request.fault else request.written

    def score(self, request, alternatives):
        steps = engine.score(request.prompt, alternatives)
        return request.fault.steps(steps) if request.fault else steps
