"""Lets Signalbox choose the model for requests to LiteLLM's proxy that ask for "auto"."""

import asyncio
import logging

import httpx
from litellm.integrations.custom_logger import CustomLogger

URL = "http://127.0.0.1:8080/v1/messages/decide"
HEADERS = {}  # with a secret: {"Authorization": "…"}
MODELS = {"regular": "cheap", "primary": "strong"}  # names in model_list
TIMEOUT = 1  # seconds

client = httpx.AsyncClient(headers=HEADERS, trust_env=False)


class Signalbox(CustomLogger):
    async def async_pre_call_hook(self, user_api_key_dict, cache, data, call_type):
        if data.get("model") != "auto":
            return data
        try:
            body = {key: data.get(key) for key in ("messages", "input", "previous_response_id")}
            answer = await asyncio.wait_for(client.post(URL, json=body), TIMEOUT)
            data["model"] = MODELS[answer.raise_for_status().json()["group"]]
        except Exception as error:
            logging.warning("Signalbox gave no answer, so the strong model is used: %r", error)
            data["model"] = MODELS["primary"]
        return data


router = Signalbox()
