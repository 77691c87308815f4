"""The OpenAPI document."""

import json
import subprocess
import sys

from inkdigit.app.api.messages import Input
from inkdigit.imaging.inputs import JsonInput
from tests.app.documents import document

USE_THE_CLIENT = """
import io, sys
from inkdigit_client import Client
from inkdigit_client.api.default import predict, predict_batch, read
from inkdigit_client.models import Batch, Form, Input
from inkdigit_client.types import File

client, seven = Client(sys.argv[1]), Input(strokes=[[[10, 10], [70, 10], [35, 110]]])
print(predict.sync(client=client, body=seven).digit)
results = predict_batch.sync(client=client, body=Batch([seven, Input()])).results
print(*(type(each).__name__ for each in results))
reading = read.sync(client=client, body=Form(File(io.BytesIO(sys.stdin.buffer.read()), "a.pdf")))
print(reading.blocks[1].rows[0][0].text)
"""


def operations(client):
    paths = client.get("/openapi.json").json()["paths"]
    return {path: operation for path, methods in paths.items() for operation in methods.values()}


def test_every_operation_has_an_id_and_a_summary(client):
    assert {path: each["operationId"] for path, each in operations(client).items() if each["summary"]} == {
        "/predict": "predict",
        "/predict/batch": "predict_batch",
        "/read": "read",
        "/read/form": "read_form",
        "/preview": "preview",
        "/export": "export",
        "/export/form": "export_form",
        "/model": "describe_model",
        "/healthz": "check_health",
        "/metrics": "report_metrics",
    }


def test_the_described_forms_of_input_are_the_parsed_ones():
    assert Input.__struct_fields__ == JsonInput.__struct_fields__


def test_the_examples_work(client):
    def replies(path):
        content = operations(client)[path]["requestBody"]["content"]
        return [
            client.post(path, json=each["value"]) for each in content["application/json"]["examples"].values()
        ]

    assert [reply.json()["digit"] for reply in replies("/predict")] == [7, 7, 7]
    assert [reply.json()["text"] for reply in replies("/read")] == ["7", "7", "7"]
    assert [each["digit"] for each in replies("/predict/batch")[0].json()["results"]] == [7, 7, 7]
    assert replies("/export")[0].text == "7\r\n"


def test_a_generated_client_calls_the_service(server, tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"post_hooks": []}))
    generate = ["generate", "--url", f"{server}/openapi.json", "--meta", "none", "--config", "config.json"]
    subprocess.run([sys.executable, "-m", "openapi_python_client", *generate], cwd=tmp_path, check=True)
    printed = subprocess.check_output(
        [sys.executable, "-c", USE_THE_CLIENT, server], input=document(["42", "365"]), cwd=tmp_path
    )
    assert printed.decode().splitlines() == ["7", "Answer Refusal", "365"]
