import shutil
from concurrent.futures import ThreadPoolExecutor

from kombu import Connection


def connect(folder):
    options = {"folder": folder / "broker"}
    return Connection(
        "filesystem://localhost", transport="jobs.folder_broker:Transport", transport_options=options
    )


def drain(folder):
    received = []
    with connect(folder) as broker, broker.SimpleQueue("work", no_ack=True) as queue:
        while True:
            try:
                received.append(queue.get_nowait().payload)
            except queue.Empty:
                return received


def test_each_message_reaches_exactly_one_of_several_readers(tmp_path):
    with connect(tmp_path) as broker, broker.SimpleQueue("work") as queue:
        for number in range(300):
            queue.put(number)
    with ThreadPoolExecutor(3) as readers:
        received = [number for numbers in readers.map(drain, [tmp_path] * 3) for number in numbers]
    assert sorted(received) == list(range(300))


def test_it_goes_on_after_its_folder_is_wiped(tmp_path):
    with connect(tmp_path) as broker, broker.SimpleQueue("work") as queue:
        queue.put("lost")
        shutil.rmtree(tmp_path / "broker")
        queue.put("kept")
    assert drain(tmp_path) == ["kept"]
