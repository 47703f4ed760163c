FROM node:20-bookworm-slim AS build
WORKDIR /opt/regraft
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts && rm -rf .next/cache

FROM node:20-bookworm-slim
ENV REGRAFT_MODELS_DIR=/models
COPY --from=build /opt/regraft /opt/regraft
RUN ln -s /opt/regraft/dist/regraft.js /usr/local/bin/regraft && install -d -o node -g node /data /models
USER node
# Every command finds its data folder, .regraft, here.
WORKDIR /data
VOLUME ["/data", "/models"]
EXPOSE 4180
CMD ["regraft", "serve", "--host", "0.0.0.0"]
