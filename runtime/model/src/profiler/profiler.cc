// Gathers the cores' recordings, and writes what the replay has found.
#include "profiler/profiler.h"

#include "profiler/json.h"
#include "profiler/recorder.h"

namespace asc_model::profiler {
namespace {

void write_track(Json& json, const Track& track) {
    const auto spans = [&] {
        json.array(track.spans, [&](const Span& span) {
            json.tuple(span.origin, span.block, index(span.pipe), span.start, span.cycles);
        });
    };
    json.object("busy", track.busy, "end", track.end, "cut_at", track.cut_at.value_or(-1), "spans",
                spans);
}

}  // namespace

std::unique_ptr<Observer> Profiler::observe(Core& core) {
    auto recorder = std::make_unique<Recorder>(*this, core);
    recorders_[core.index] = recorder.get();
    return recorder;
}

int Profiler::number_of(Site site, Name api) {
    const std::lock_guard lock(mutex_);
    const auto [found, is_new] =
        numbers_.try_emplace({site.file, site.line, api.cpp}, origins_.size());
    if (is_new) origins_.push_back({site, api});
    return found->second;
}

void Profiler::submit(int core, Recording recording) {
    const std::lock_guard lock(mutex_);
    programs_[core] = std::move(recording.program);
    for (const auto& [number, origin] : recording.origins) {
        origins_[number].calls += origin.calls;
        origins_[number].is_guessed |= origin.is_guessed;
    }
    for (int i = 0; i < kLocalMemories; ++i) {
        const int64_t bytes = recording.memory.peak(static_cast<Memory>(i));
        Peak& peak = peaks_[i];
        if (bytes > peak.bytes || (bytes == peak.bytes && core < peak.core))
            peak = {bytes, core, recording.memory};
    }
    cube_ = {cube_.operations + recording.cube.operations, cube_.cycles + recording.cube.cycles};
    vector_ = {vector_.operations + recording.vector.operations,
               vector_.cycles + recording.vector.cycles};
}

std::string Profiler::estimate(size_t most_spans) const {
    const std::optional<Timing> timing =
        replay(launch_, rates, programs_, origins_.size(), most_spans);
    if (!timing) return {};

    Json json;
    const auto file_of = [&](Site site) {
        return !site.file || launch_.source.is_own(site) ? "" : site.file;
    };
    const auto tracks = [&] {
        json.array(timing->tracks, [&](const Track& track) { write_track(json, track); });
    };
    const auto origins = [&] {
        json.array(origins_, [&](const Origin& each) {
            const Timing::Use& use = timing->origins[&each - origins_.data()];
            json.object("file", file_of(each.site), "line", each.site.line, "api",
                        launch_.python ? each.api.python : each.api.cpp, "calls", each.calls,
                        "is_guessed", each.is_guessed, "busy", use.busy, "bytes", use.bytes);
        });
    };
    const auto write_area = [&](const Area& area) {
        json.object("name", area.name, "begin", area.bytes.begin, "end", area.bytes.end, "file",
                    file_of(area.site), "line", area.site.line);
    };
    const auto memories = [&] {
        json.array(peaks_, [&](const Peak& peak) {
            const auto memory = static_cast<Memory>(&peak - peaks_);
            json.object("name", name_of(memory), "peak", peak.bytes, "areas",
                        [&] { json.array(peak.map.areas(memory, launch_), write_area); });
        });
    };
    const auto unit = [&](const Arithmetic& work) {
        return [&] { json.object("operations", work.operations, "cycles", work.cycles); };
    };
    json.object("cycles", timing->cycles, "cube_cores", launch_.mix.cube, "vector_cores",
                launch_.mix.vector, "most_blocks", launch_.most_blocks(), "read_bytes",
                timing->read_bytes, "written_bytes", timing->written_bytes, "l2_bytes",
                timing->l2_bytes, "hbm_bytes", timing->hbm_bytes, "cube", unit(cube_), "vector",
                unit(vector_), "tracks", tracks, "origins", origins, "memories", memories);
    return json.text();
}

}  // namespace asc_model::profiler
