"""A real MinIO on loopback.

from minio_server import bucket, minio  # noqa: F401

def test_it(perfkit, bucket):
    perfkit("store", "list", bucket.url, env=bucket.env)
    assert bucket.keys() == []
"""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import time
import uuid
from dataclasses import dataclass

import pytest
from harness import TOOLS, missing, need_module

ACCESS_KEY = "testaccess"
SECRET_KEY = "testsecret123"
REGION = "us-east-1"
NO_KEYS = {"AWS_ACCESS_KEY_ID": "", "AWS_SECRET_ACCESS_KEY": ""}


def environment_for(endpoint):
    """Points perfkit at `endpoint`, and away from the user's own keys, files and proxies."""
    prefixes = ("AWS_", "GS_", "GOOGLE_", "CLOUDSDK_", "PERFKIT_ANONYMOUS")
    inherited = [name for name in os.environ if name.startswith(prefixes)]
    return dict.fromkeys(inherited, "") | {
        "AWS_ENDPOINT_URL": endpoint,
        "AWS_ACCESS_KEY_ID": ACCESS_KEY,
        "AWS_SECRET_ACCESS_KEY": SECRET_KEY,
        "AWS_REGION": REGION,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "AWS_CONFIG_FILE": os.devnull,
        "CLOUDSDK_CONFIG": os.devnull,
        "no_proxy": "*",
    }


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def boto_client(service, endpoint):
    """With explicit keys and endpoint, so that boto3 looks for neither, on any host."""
    return need_module("boto3").client(
        service,
        endpoint_url=endpoint,
        aws_access_key_id=ACCESS_KEY,
        aws_secret_access_key=SECRET_KEY,
        region_name=REGION,
        config=need_module("botocore.config").Config(
            s3={"addressing_style": "path"},
            signature_version="s3v4" if service == "s3" else "v4",
            proxies={},
            retries={"total_max_attempts": 1},
            defaults_mode="legacy",
        ),
    )


@dataclass
class Bucket:
    name: str
    endpoint: str
    client: object  # boto3's, as an independent witness.

    @property
    def url(self):
        return f"s3://{self.name}"

    @property
    def http_url(self):
        """Readable after make_public."""
        return f"{self.endpoint}/{self.name}"

    @property
    def env(self):
        return environment_for(self.endpoint)

    def keys(self):
        pages = self.client.get_paginator("list_objects_v2").paginate(Bucket=self.name)
        return [entry["Key"] for page in pages for entry in page.get("Contents", [])]

    def read(self, key):
        return self.client.get_object(Bucket=self.name, Key=key)["Body"].read()

    def write(self, key, data):
        self.client.put_object(Bucket=self.name, Key=key, Body=data)

    def make_public(self, listing=False):
        """MinIO accepts the public-read ACL but ignores it, so this takes a policy."""
        grants = {"s3:GetObject": f"{self.name}/*"}
        if listing:
            grants["s3:ListBucket"] = self.name
        statements = [
            {
                "Effect": "Allow",
                "Principal": "*",
                "Action": action,
                "Resource": f"arn:aws:s3:::{on}",
            }
            for action, on in grants.items()
        ]
        policy = json.dumps({"Version": "2012-10-17", "Statement": statements})
        self.client.put_bucket_policy(Bucket=self.name, Policy=policy)

    def keys_that_read(self, pattern="*"):
        """Temporary credentials that may get those objects, and neither list nor write."""
        resource = f"arn:aws:s3:::{self.name}/{pattern}"
        statement = {"Effect": "Allow", "Action": "s3:GetObject", "Resource": resource}
        return boto_client("sts", self.endpoint).assume_role(
            RoleArn="arn:minio:iam:::role/unused",
            RoleSessionName="test",
            Policy=json.dumps({"Version": "2012-10-17", "Statement": [statement]}),
        )["Credentials"]


class Minio:
    def __init__(self, endpoint):
        self.endpoint = endpoint
        self.client = boto_client("s3", endpoint)

    def new_bucket(self):
        name = f"test-{uuid.uuid4().hex[:12]}"
        self.client.create_bucket(Bucket=name)
        return Bucket(name, self.endpoint, self.client)

    def wait_until_ready(self, process):
        errors = need_module("botocore.exceptions")
        deadline = time.monotonic() + 120
        while process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(errors.BotoCoreError, errors.ClientError):
                self.new_bucket()
                return
            time.sleep(0.1)
        pytest.fail("MinIO did not start")


@contextlib.contextmanager
def running_minio(folder):
    program = shutil.which("minio", path=TOOLS / "minio/bin") or shutil.which("minio")
    address = f"127.0.0.1:{free_port()}"
    server = Minio(f"http://{address}")
    words = ["server", "--quiet", "--address", address, "--certs-dir", "certs", "data"]
    settings = {
        "HOME": str(folder),
        "MINIO_UPDATE": "off",
        "MINIO_BROWSER": "off",
        "MINIO_CALLHOME_ENABLE": "off",
        "MINIO_SITE_REGION": REGION,
        "MINIO_ROOT_USER": ACCESS_KEY,
        "MINIO_ROOT_PASSWORD": SECRET_KEY,
    }
    with subprocess.Popen([program or missing("minio"), *words], cwd=folder, env=settings) as child:
        try:
            server.wait_until_ready(child)
            yield server
        finally:
            child.kill()
    shutil.rmtree(folder / "data")


@pytest.fixture(scope="module")
def minio(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        with running_minio(tmp_path_factory.mktemp("minio")) as server:
            yield server


@pytest.fixture
def bucket(minio):
    """A new, empty, private bucket."""
    return minio.new_bucket()
