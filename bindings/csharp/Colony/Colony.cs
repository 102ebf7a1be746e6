#nullable enable
using System;
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    /// <summary>A whole simulation: its map, workers, jobs and items. Give it commands, tick it,
    /// read what has happened, and ask about any id.</summary>
    public sealed unsafe partial class Colony : Handle
    {
        /// <summary>Makes an empty colony.</summary>
        /// <param name="grid">Its map, which is copied.</param>
        /// <param name="executor">Null to run on the calling thread.</param>
        /// <param name="settings">Settings by the keys of the C API, for a game that has them as data.
        /// </param>
        /// <param name="options">Typed settings, and how it reports.</param>
        public Colony(Grid grid, Executor? executor = null, Fields? settings = null,
                      ColonyOptions? options = null) : base(executor)
        {
            options ??= new ColonyOptions();
            Fields all = options.ToFields();
            all.AddAll(settings);
            using Scratch scratch = Scratch.Take();
            throng_colony_options native = OptionsOf(executor, options);
            native.grid = Of(grid);
            native.settings = all.ToNative(scratch);
            native.setting_count = all.Count;
            Adopt(throng_colony_create(&native, out IntPtr made), made, grid, executor);
            Subscriptions = options.Events; // In C's options, none stands for the default.
        }

        private Colony(byte[] saved, Executor? executor, HostOptions options, BlockScript[] scripts)
            : base(executor)
        {
            using Scratch scratch = Scratch.Take();
            throng_colony_options native = OptionsOf(executor, options);
            throng_script* all = scratch.Copy(scripts, script => script.ToNative(scratch));
            fixed (byte* bytes = saved)
            {
                Status status = throng_colony_load_with_scripts(&native, bytes, Length(saved), all,
                                                                Length(scripts), out IntPtr made);
                Adopt(status, made, executor);
            }
            Subscriptions = options.Events;
        }

        /// <summary>The tick, and how much there is and has been done.</summary>
        public Totals Totals
        {
            get
            {
                Totals totals;
                Check(throng_colony_totals(this, &totals));
                return totals;
            }
        }

        /// <summary>A number that colonies in the same state share, on every platform.</summary>
        public ulong Hash
        {
            get
            {
                ulong hash;
                Check(throng_colony_hash(this, &hash));
                return hash;
            }
        }

        /// <summary>Makes a colony of what <see cref="Save"/> gave, which has the map, the settings
        /// and the definitions. Give it each script of its trees again, and add its actions before
        /// the first tick.</summary>
        public static Colony Load(byte[] saved, Executor? executor = null, HostOptions? options = null,
                                  params BlockScript[] scripts) =>
            new(Required(saved), executor, options ?? new HostOptions(), scripts);

        /// <summary>Returns the whole simulation as versioned bytes with a checksum.</summary>
        public byte[] Save() =>
            ReadBytes(throng_colony_save(this, out void* bytes, out nuint size), bytes, size);

        /// <summary>Runs the commands that are due, moves the world on by one tick, and gives the
        /// game's actions their turns.</summary>
        public void Tick()
        {
            actions.RefuseReentry();
            FinishTick(throng_colony_tick(this));
        }

        /// <summary>Checks every invariant, and throws if one is broken.</summary>
        public void Audit() => Check(throng_colony_audit(this));

        /// <inheritdoc/>
        protected override void Dispose(bool disposing)
        {
            try
            {
                if (disposing) actions.CancelAll();
            }
            finally
            {
                base.Dispose(disposing);
            }
        }

        /// <summary>An action that has ended must hear of it even if the game's executor has thrown,
        /// since the next tick forgets this one's events.</summary>
        private void FinishTick(Status status)
        {
            ThrowIfRefused(status);
            actions.Run(this);
            Check(status);
        }

        private static throng_colony_options OptionsOf(Executor? executor, HostOptions options) => new()
        {
            struct_size = (uint)sizeof(throng_colony_options),
            step_events = Flag(options.StepEvents),
            headless = Flag(options.Headless),
            executor = Of(executor),
        };
    }
}
