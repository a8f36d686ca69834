"""Replies in the shape that each provider documents for its own API."""

import json

from .scripted import Raw, chunk, events, sent

SENT = 1000
CACHED = 800
RECEIVED = 50
REASON = "Your organisation has not been verified"


def named_events(items):
    pieces = (f"event: {item['type']}\ndata: {json.dumps(item)}\n\n".encode() for item in items)
    return Raw(200, pieces, {"Content-Type": "text/event-stream"})


def halves(text):
    return text[: len(text) // 2], text[len(text) // 2 :]


class Responses:
    path = "/v1/responses"

    def text(self, request, text, commentary=""):
        parts = [("commentary", commentary)] * bool(commentary) + [("final_answer", text)]
        return self.reply(request, [self.message(f"msg_{at}", *part) for at, part in enumerate(parts)])

    def call(self, request, name, arguments):
        thought = {"type": "reasoning", "id": f"rs_{name}", "summary": [], "encrypted_content": "sealed"}
        call = {"type": "function_call", "id": f"fc_{name}", "call_id": f"call_{name}", "name": name}
        return self.reply(request, [thought, call | {"arguments": json.dumps(arguments)}])

    def declined(self, request):
        message = self.message("msg_0", "final_answer", "") | {"content": [{"type": "refusal", "refusal": "No."}]}
        return self.reply(request, [message])

    def error(self, status):
        return sent({"error": {"message": REASON, "type": "requests", "param": None, "code": None}}, status)

    def message(self, name, phase, text):
        content = [{"type": "output_text", "text": text, "annotations": []}]
        return {"type": "message", "id": name, "role": "assistant", "phase": phase, "content": content}

    def reply(self, request, output):
        usage = {"input_tokens": SENT, "output_tokens": RECEIVED, "total_tokens": SENT + RECEIVED}
        usage |= {"input_tokens_details": {"cached_tokens": CACHED}, "output_tokens_details": {"reasoning_tokens": 0}}
        body = {"id": "resp_1", "object": "response", "created_at": 1, "model": "m", "status": "completed"}
        body |= {"error": None, "output": output, "usage": usage, "tools": [], "tool_choice": "auto"}
        body |= {"parallel_tool_calls": True}
        if not request.body.get("stream"):
            return sent(body)
        steps = [{"type": "response.created", "response": body | {"output": [], "status": "in_progress"}}]
        for at, item in enumerate(output):
            where = {"output_index": at, "item_id": item["id"], "content_index": 0}
            empty = {name: type(item[name])() for name in ("content", "arguments") if name in item}
            steps.append({"type": "response.output_item.added", "output_index": at, "item": item | empty})
            if "arguments" in item:
                kind = "response.function_call_arguments.delta"
                steps += [{"type": kind, "delta": half, **where} for half in halves(item["arguments"])]
            for part in item.get("content", ()):
                steps += [{"type": "response.output_text.delta", "delta": h, **where} for h in halves(part["text"])]
            steps.append({"type": "response.output_item.done", "output_index": at, "item": item})
        return named_events([*steps, {"type": "response.completed", "response": body}])


class Messages:
    path = "/v1/messages"

    def text(self, request, text):
        return self.reply(request, {"type": "text", "text": text}, "end_turn")

    def call(self, request, name, arguments):
        block = {"type": "tool_use", "id": f"toolu_{name}", "name": name, "input": arguments}
        return self.reply(request, block, "tool_use")

    def declined(self, request):
        return self.reply(request, {"type": "text", "text": "No."}, "refusal")

    def error(self, status):
        kind = "rate_limit_error" if status == 429 else "permission_error"
        return sent({"type": "error", "error": {"type": kind, "message": REASON}}, status)

    def reply(self, request, block, reason):
        usage = {"input_tokens": SENT - CACHED, "cache_read_input_tokens": CACHED, "output_tokens": RECEIVED}
        body = {"id": "msg_1", "type": "message", "role": "assistant", "model": "m", "usage": usage}
        if not request.body.get("stream"):
            return sent(body | {"content": [block], "stop_reason": reason})
        if "text" in block:
            opened = block | {"text": ""}
            deltas = [{"type": "text_delta", "text": half} for half in halves(block["text"])]
        else:
            opened = block | {"input": {}}
            deltas = [{"type": "input_json_delta", "partial_json": half} for half in halves(json.dumps(block["input"]))]
        return named_events(
            [
                {"type": "message_start", "message": body | {"content": [], "stop_reason": None}},
                {"type": "content_block_start", "index": 0, "content_block": opened},
                *({"type": "content_block_delta", "index": 0, "delta": delta} for delta in deltas),
                {"type": "content_block_stop", "index": 0},
                {"type": "message_delta", "delta": {"stop_reason": reason, "stop_sequence": None}, "usage": usage},
                {"type": "message_stop"},
            ]
        )


class GenerateContent:
    path = "/v1beta/models/"

    def text(self, request, text):
        return self.reply(request, [{"text": half} for half in halves(text)], "STOP")

    def call(self, request, name, arguments):
        part = {"functionCall": {"name": name, "args": arguments}, "thoughtSignature": "c2VhbGVk"}
        return self.reply(request, [part], "STOP")

    def declined(self, request):
        return sent({"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}})

    def error(self, status):
        kind = "RESOURCE_EXHAUSTED" if status == 429 else "PERMISSION_DENIED"
        return sent({"error": {"code": status, "message": REASON, "status": kind}}, status)

    def reply(self, request, parts, reason):
        usage = {"promptTokenCount": SENT, "cachedContentTokenCount": CACHED, "candidatesTokenCount": RECEIVED}
        usage |= {"totalTokenCount": SENT + RECEIVED}

        def body(parts, **more):
            return {"candidates": [{"content": {"role": "model", "parts": parts}, **more}], "usageMetadata": usage}

        if "streamGenerateContent" not in request.path:
            return sent(body(parts, finishReason=reason))
        return events([*(body([part]) for part in parts[:-1]), body(parts[-1:], finishReason=reason)])


class Completions:
    path = "/v1/chat/completions"

    def text(self, request, text):
        return self.reply(request, [{"content": half} for half in halves(text)], {"content": text}, "stop")

    def call(self, request, name, arguments):
        function = {"name": name, "arguments": json.dumps(arguments)}
        message = {"tool_calls": [{"index": 0, "id": f"call_{name}", "type": "function", "function": function}]}
        return self.reply(request, [message], message, "tool_calls")

    def declined(self, request):
        return self.reply(request, [], {"content": ""}, "content_filter")

    def error(self, status):
        return sent({"error": {"code": status, "message": REASON}}, status)

    def reply(self, request, deltas, message, reason):
        usage = {"prompt_tokens": SENT, "completion_tokens": RECEIVED, "total_tokens": SENT + RECEIVED}
        usage |= {"prompt_tokens_details": {"cached_tokens": CACHED}}
        head = {"id": "gen-1", "created": 1, "model": "m", "system_fingerprint": None}
        if not request.body.get("stream"):
            choice = {"index": 0, "finish_reason": reason, "message": {"role": "assistant", "content": None} | message}
            return sent(head | {"object": "chat.completion", "choices": [choice], "usage": usage})
        chunks = [*(chunk(role="assistant", **delta) for delta in deltas), chunk(reason) | {"usage": usage}]
        return events(head | {"object": "chat.completion.chunk"} | one for one in chunks)


class OllamaChat:
    path = "/api/chat"

    def text(self, request, text):
        return self.reply([{"content": half} for half in halves(text)])

    def call(self, request, name, arguments):
        return self.reply([{"content": "", "tool_calls": [{"function": {"name": name, "arguments": arguments}}]}])

    def error(self, status):
        return sent({"error": REASON}, status)

    def shown(self, parameters):
        facts = {"general.architecture": "m", "m.context_length": 40_960, "general.parameter_count": parameters}
        return sent({"model_info": facts})

    def reply(self, messages):
        lines = [{"model": "m", "message": {"role": "assistant"} | message, "done": False} for message in messages]
        last = {"model": "m", "message": {"role": "assistant", "content": ""}, "done": True, "done_reason": "stop"}
        last |= {"prompt_eval_count": SENT, "eval_count": RECEIVED}
        last |= {"prompt_eval_duration": 10 * 10**9, "eval_duration": 5 * 10**9}
        return self.lines([*lines, last])

    def lines(self, items):
        pieces = (json.dumps(item).encode() + b"\n" for item in items)
        return Raw(200, pieces, {"Content-Type": "application/x-ndjson"})
