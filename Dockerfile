FROM python:3.11-slim
COPY . /source
RUN pip install --no-cache-dir --constraint /source/requirements.txt "/source[servers]" \
    && rm -r /source \
    && useradd --create-home muchmore \
    && install -d -o muchmore /data /shared
USER muchmore
ENV MUCHMORE_HOME=/data
EXPOSE 8000
ENTRYPOINT ["muchmore"]
CMD ["serve", "--host", "0.0.0.0"]
