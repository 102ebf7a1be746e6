#nullable enable

namespace Throng.Commands
{
    /// <summary>Something that a colony is told to do. A property that is null is left out, and
    /// the colony checks the rest when the command is submitted.</summary>
    public abstract partial class Command
    {
        private protected Command() { }

        /// <summary>The name of its table in a scenario file.</summary>
        internal abstract string Table { get; }

        internal Fields ToFields()
        {
            var fields = new Fields();
            PutSchedule(fields);
            PutKeys(fields);
            return fields;
        }

        private protected abstract void PutKeys(Fields fields);
    }
}
