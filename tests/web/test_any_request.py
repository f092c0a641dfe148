"""Schemathesis makes requests from the API's own description: none may end in a 500, or off the description."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]


@pytest.mark.parametrize("role", ["GM", "Ann"])
def test_no_request_is_answered_with_a_server_error(served, role, request):
    client, long = served.client(role), request.config.getoption("--long")
    schema = schemathesis.openapi.from_dict(served.app.openapi())
    schema = schema.exclude(path_regex="/stream$") if role == "GM" else schema.include(path_regex="/commands")
    for operation in (found.ok() for found in schema.get_all_operations()):

        @seed(1)
        @settings(
            max_examples=60 if long else 4,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(st.one_of([operation.as_strategy(mode) for mode in GenerationMode]), st.booleans())
        def send(case, blindly):
            # Left to chance, nearly every request would stop at an unknown campaign or character.
            known = {"id": served.id} | ({} if blindly else {"name": "Mira"})
            case.path_parameters.update({key: known[key] for key in known.keys() & case.path_parameters})
            if not blindly and isinstance(case.body, dict) and "who" in case.body:
                case.body["who"] = "Mira"
            sent = case.as_transport_kwargs(str(client.base_url), headers=dict(client.headers))
            sent["content"] = sent.pop("data", None) or None
            sent.pop("cookies", None)
            case.validate_response(client.request(**sent), checks=CHECKS)

        send()
