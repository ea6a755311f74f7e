# Runs refresh-filter.sh once. Start it on a schedule, with the variables that refresh-filter.yml sets:
#
#   docker build --tag refresh-filter .
#   docker run --rm --env-file bucket.env --volume refresh-filter:/home/node refresh-filter
#
# With the volume, a download that was interrupted resumes.
FROM node:24-slim

RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates rclone tini \
  && rm -rf /var/lib/apt/lists/*
RUN npm install --global --ignore-scripts leaksieve
COPY --chmod=755 refresh-filter.sh /usr/local/bin/

USER node
WORKDIR /home/node
# tini passes a stop signal on to the download, which then saves its place.
ENTRYPOINT ["tini", "-g", "--", "refresh-filter.sh"]
