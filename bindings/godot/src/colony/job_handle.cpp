// ThrongJob.
#include "handle_class.hpp"

namespace throng::godot {
namespace {

using colony::JobView;

struct JobHandle final : Handle {
    static constexpr const char* name = "ThrongJob";
    using View = JobView;

    JobHandle() : Handle(Sort::job) {}
    [[nodiscard]] Result<View> view_in(const colony::Colony& colony) const {
        return colony.job(colony::JobId(id));
    }

    bool finish(const Dictionary& products, std::int64_t quality,
                const StringName& material) const {
        Dictionary fields = dictionary_of({{"material", material}});
        if (products.size() > 0) fields.set("makes", products);
        if (quality != -1) fields.set("quality", quality);
        return command("outcomes", fields);
    }
    bool fail(const Dictionary& products) const {
        return command("outcomes", dictionary_of({{"result", "failed"}, {"makes", products}}));
    }
    bool repeat(const Dictionary& products) const {
        return command("outcomes", dictionary_of({{"result", "again"}, {"makes", products}}));
    }
    bool update(const Dictionary& fields) const { return command("job_updates", fields); }
    bool cancel() const { return command("cancels"); }
};

using JobClass = HandleClass<JobHandle>;

bool is_stuck(Game& /*game*/, const JobView& job) {
    using enum jobs::Reason;
    constexpr std::array passing{taken, queued, after, station_busy, in_stock, being_supplied};
    return std::ranges::count(passing, job.reason) == 0;
}

StringName type_name_of(const JobHandle& self) {
    const std::optional<JobView> job = JobClass::view_of(self);
    return name_from(job ? job->type : self.last_job_type);
}

}  // namespace

void register_job_handle() {
    const JobClass type(
        "A piece of work, as [method ThrongColony.post] returns it.\n"
        "[codeblock]\n"
        "func roll_the_meat(event: ThrongEvent) -> void:\n"
        "    event.job.finish({meat = randi_range(5, 9)})\n"
        "\n"
        "colony.post(preload(\"hunt.tres\"), deer).finishing.connect(roll_the_meat)\n"
        "[/codeblock]");
    type.reader(
        "type", [](const JobHandle& self) { return Object<"ThrongJobType">(self.type); },
        "What it was posted from, or `null` if it came from a command.");
    type.reader("type_name", &type_name_of,
                "What workers must have in [member ThrongWorker.does] to take it, such as `chop`.");
    type.view(
        "name", [](Game&, const JobView& job) { return job.name; },
        "The name that it was given, if any.");
    type.view("priority", &JobView::priority, "Among jobs of one type, a higher one goes first.",
              "job_updates");
    type.view("work", &JobView::work, "How many ticks it takes one worker.", "job_updates");
    type.view("progress", &JobView::progress, "How many ticks of its [member work] are done.",
              "job_updates");
    type.view("needs", &JobView::needs, "Its inputs, by kind or tag.", "job_updates");
    type.view("makes", &JobView::makes, "Its products, by kind.", "job_updates");
    type.view(
        "keep", [](Game&, const JobView& job) { return job.keep.value_or(-1); },
        "How many of its products a bill keeps in stock, or -1 if it is no bill.", "job_updates");
    type.view("owner", &JobView::owner, "Whose workers may take it, or empty for anyone's.",
              "job_updates");
    type.view("workers", &JobView::workers, "Those who have it as their task, the leader first.");
    type.view("target", &JobView::target, "The worker that it is done to, or `null`.");
    type.view("stack", &JobView::stack, "The stack that it is done to, or `null`.");
    type.view("delivered", &JobView::delivered,
              "The inputs and tools that have been brought to it, by kind.");
    type.view("is_stuck", &is_stuck,
              "Whether it cannot go on until something changes, for example because it lacks an "
              "input or cannot be reached. [method explain] says why.");
    type.view("missing", &JobView::missing,
              "The kind of item that it lacks, if that is why it is stuck.");

    const Argument products{"products", no_fields()};
    type.method<&JobHandle::finish>(
        "finish", {products, {"quality", -1}, {"material", name_from("")}},
        "Decides that it finishes with these products, or with its own if there are none. Call it "
        "on "
        "[signal finishing], or ahead of time. A [param quality] is from 0 to 255.");
    type.method<&JobHandle::fail>("fail", {products},
                                  "Decides that it fails: its inputs are used up, it gives these "
                                  "products, and it is cancelled.");
    type.method<&JobHandle::repeat>(
        "repeat", {products},
        "Decides that it starts over: its inputs are used up, and it gives these products.");
    type.method<&JobHandle::update>(
        "update", {"fields"},
        "Changes it by the keys of [ThrongUpdateJobCommand], such as `{max_workers = 3}`.");
    type.method<&JobHandle::cancel>("cancel", {}, "Ends it, and the jobs that come after it.");
}

}  // namespace throng::godot
