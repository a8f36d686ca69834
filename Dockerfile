FROM python:3.12-slim
COPY . /source
RUN pip install --no-cache-dir -r /source/requirements.txt "/source[cassandra]" && rm -r /source \
    && useradd --create-home reader && install -d -o reader /home/reader/.cache /home/reader/settings
USER reader
WORKDIR /home/reader
ENV STREAMLIT_SERVER_HEADLESS=true
EXPOSE 8501
CMD ["yomitoki", "serve", "--host", "0.0.0.0", "--port", "8501"]
