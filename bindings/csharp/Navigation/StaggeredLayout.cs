#nullable enable
using static Throng.Interop.Native;

namespace Throng
{
    public unsafe partial struct StaggeredLayout
    {
        /// <summary>The width and the height of the grid that holds every cell, at a slant.</summary>
        public readonly Position GridSize
        {
            get
            {
                StaggeredLayout layout = this;
                Position size;
                ThrowIfRefused(throng_layout_grid_size(&layout, &size));
                return size;
            }
        }

        /// <summary>Returns the grid's tile for a cell of the map.</summary>
        public readonly Position ToGrid(Position cell)
        {
            StaggeredLayout layout = this;
            Position tile;
            ThrowIfRefused(throng_layout_to_grid(&layout, &cell, 1, &tile));
            return tile;
        }

        /// <summary>Returns the map's cell for a tile of the grid.</summary>
        public readonly Position ToCell(Position tile)
        {
            StaggeredLayout layout = this;
            Position cell;
            ThrowIfRefused(throng_layout_to_cells(&layout, &tile, 1, &cell));
            return cell;
        }
    }
}
